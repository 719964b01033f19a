import type { Language } from "../language.ts";
import { scriptScoping } from "../script/language.ts";

const MARKUP = /<(!doctype|html|body|head|div|form|a|p|span|table|tr|ul|li|script|h[1-6]|view|input|button|nav)\b/i;
/** A view may consist of directives alone. */
const DIRECTIVE = /^\s*(@(extends|include|if|foreach|model|using|page)\b|\{% *(extends|include)\b|<%@)/m;
/** A code generator's template of a source file. */
const GENERATES_CODE = /^(package [\w.${}]+;?$|<template>|import .* from )/m;

/** Pages that a server renders, plain HTML, and the markup of mini programs. */
export const template: Language = {
  name: "template",
  files: /\.(html?|jspx?|ftlh?|vm|cshtml|blade\.php|twig|jinja2?|njk|ejs|hbs|gohtml|tmpl|tpl|wxml|axml)$/i,
  recognises: (text) =>
    (MARKUP.test(text) || DIRECTIVE.test(text.slice(0, 500))) && !GENERATES_CODE.test(text.slice(0, 200)),
  family: "script",
  outliner: async () => (await import("./outline.ts")).outlineTemplate,
  scoping: scriptScoping,
};

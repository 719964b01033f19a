/** What guards a handler: annotations of Spring Security, Shiro, Sa-Token or the project, and rules for URLs. */

import picomatch from "picomatch";
import { HTTP_METHOD } from "../../languages/java/values.ts";
import type { Expression } from "../../resolving/expression.ts";
import { type Declared, isTest, type SourceFile } from "../../resolving/program.ts";
import type { Codebase } from "../codebase.ts";
import { asWritten, hierarchyOf } from "./annotations.ts";
import { Applications } from "./applications.ts";

const LIBRARY_GUARD =
  /^((Pre|Post)Authorize|Secured|RolesAllowed|(Permit|Deny)All|Authenticated|Requires(Permissions|Roles|Authentication|User|Guest)|Sa(Check\w+|Ignore))$/;
const GUARD_WORD =
  /Auth(?!or(?!i[sz]))|Permission|Perms?$|Privilege|Roles?($|[A-Z])|Login(?!Log)|Logged|Secur|Anonymous|Token|Signature|^Access$|AccessControl|Admin(Only|Required)/;
const DESCRIPTION = /(Desc|Log|Requirements?|Scheme)$/;
const MATCHERS = ["requestMatchers", "antMatchers", "mvcMatchers", "pathMatchers"];
const RULE = /^(permitAll|denyAll|anonymous|authenticated|fullyAuthenticated|access|has\w+)$/;
const SHIRO_FILTER = /^(anon|authc\w*|user|logout|jwt|(roles|perms|rest)\[)/;

const MAX_WILDCARDS = 8;

interface UrlRule {
  file: SourceFile;
  method: string | undefined;
  matches(path: string): boolean;
  /** As written, with the one pattern. */
  text: string;
}

/** Ant's patterns, as Spring uses them for paths and, with another separator, for packages. */
export function antMatcher(pattern: string, separator = "/"): (text: string) => boolean {
  const plain = (text: string): string =>
    text.replace(/\{[^{}]*\}/g, "*").split(separator).filter(Boolean).join("/") || "/";
  // Many wildcards make a slow pattern, and no real rule has them.
  if (pattern.split("*").length > MAX_WILDCARDS) return () => false;
  const matches = picomatch(plain(pattern), {
    dot: true,
    nobrace: true,
    noextglob: true,
    nonegate: true,
    nobracket: true,
  });
  const start = pattern.split(/[*?{]/, 1)[0]!.replace(/[/.]$/, "");
  return (text) => text.startsWith(start) && matches(plain(text));
}

export class Guards {
  readonly #code: Codebase;
  readonly #rules: UrlRule[];
  readonly #ofClass = new Map<Declared, string[]>();

  constructor(code: Codebase) {
    this.#code = code;
    this.#rules = [...code.calls(...MATCHERS).flatMap(securityRules), ...shiroRules(code)];
  }

  of(handler: Declared, holder: Declared, path: string, method: string | undefined): string[] {
    const code = this.#code;
    const applications = code.resolver.shared(Applications);
    // The first rule that matches decides.
    const rule = this.#rules.find((rule) =>
      (!rule.method || rule.method === method) && applications.mayShare(rule.file, holder.file) && rule.matches(path)
    );
    return [
      ...new Set([
        ...[handler, ...code.program.targets(handler, "overrides")].flatMap((each) => this.#on(each)),
        ...this.#ofClass.getOrInsertComputed(holder, () => hierarchyOf(code, holder).flatMap((each) => this.#on(each))),
        ...rule ? [rule.text] : [],
      ]),
    ];
  }

  #on(symbol: Declared): string[] {
    return this.#code.annotationsOf(symbol).filter((annotation) => this.#isGuard(annotation)).map((each) =>
      asWritten(each)
    );
  }

  #isGuard({ name, target }: Expression): boolean {
    if (LIBRARY_GUARD.test(name) || (GUARD_WORD.test(name) && !DESCRIPTION.test(name))) return true;
    return target !== undefined && this.#code.annotationOf(target, LIBRARY_GUARD) !== undefined;
  }
}

function securityRules(matcher: Expression): UrlRule[] {
  const [rule] = matcher.continuations;
  if (!rule || !RULE.test(rule.name) || isTest(matcher.scope)) return [];
  const given = matcher.arguments.flatMap(({ items }) => items);
  const method = given.find(({ name }) => HTTP_METHOD.test(name))?.name;
  return given.flatMap(({ constant }) =>
    constant?.startsWith("/")
      ? {
        file: matcher.scope.file,
        method,
        matches: antMatcher(constant),
        text: `${matcher.name}("${constant}").${asWritten(rule)}`,
      }
      : []
  );
}

/** The entries of the map that Shiro's filter takes, or its chain's definitions. */
function shiroRules(code: Codebase): UrlRule[] {
  const files = new Set(code.calls("setFilterChainDefinitionMap").map(({ scope }) => scope.file));
  const entries = files.size > 0 ? code.calls("put").filter(({ scope }) => files.has(scope.file)) : [];
  return [...entries, ...code.calls("addPathDefinition")].flatMap((entry) => {
    const [pattern, filters = ""] = entry.arguments.map(({ constant }) => constant);
    if (!pattern?.startsWith("/") || !SHIRO_FILTER.test(filters)) return [];
    return { file: entry.scope.file, method: undefined, matches: antMatcher(pattern), text: `${pattern} = ${filters}` };
  });
}

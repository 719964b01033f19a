/** Finds a frame's code in the project, though it was printed on another machine and perhaps by another version. */

import { baseName } from "../../files/paths.ts";
import type { Structure } from "../structure/structure.ts";
import type { Frame } from "./frames.ts";

export interface CodePlace {
  id: number;
  line: number;
}

const LIBRARY_PATH =
  /(^|\/)(site-packages|dist-packages|node_modules|vendor|pkg\/mod|usr\/(local\/)?(go|lib)|lib\/python[\d.]*|rustc|\.cargo)\//i;
const PROXY = /\$\$|\$Proxy\d|\bCastle\.Proxies\./;
const JVM_FILE = /^[^/]+\.(java|kt|scala|groovy)$/;
const CONSTRUCTOR = /<init>|\.\.ctor/;

export function ownFrame(structure: Structure, frame: Frame): CodePlace | undefined {
  if (PROXY.test(frame.name) || LIBRARY_PATH.test(frame.path)) return undefined;
  // A compiler wraps the name of a lambda's or an async method's holder in marks of its own.
  const names = frame.name.match(/[A-Za-z_]\w*/g)?.reverse() ?? [];
  if (!frame.path) return byName(structure, frame);
  const places = filesOf(structure, frame).flatMap(({ file, isSure }) => {
    const named = namedPlace(structure, file, names, frame);
    const id = isSure && frame.line > 0 ? structure.symbolAt(file, frame.line) : -1;
    return named ?? (id >= 0 ? { id, line: frame.line } : []);
  });
  return places.find(({ line }) => line === frame.line) ?? places[0];
}

/** The files whose paths share the longest ending with the frame's. A name alone may be a library's file too. */
function filesOf(structure: Structure, { name, path }: Frame): { file: number; isSure: boolean }[] {
  const given = path.split("/").reverse();
  const all = structure.filesEndingWith(baseName(path));
  if (JVM_FILE.test(path)) {
    return all.filter((file) => structure.namespace(file) === name.split(".").slice(0, -2).join(".")).map((file) => ({
      file,
      isSure: true,
    }));
  }
  const scored = all.map((file) => {
    const own = structure.filePath(file).slice(structure.project(file).length + 1).split("/").reverse();
    const whole = structure.filePath(file).split("/").reverse();
    const differs = given.findIndex((part, index) => part.toLowerCase() !== whole[index]?.toLowerCase());
    const shared = differs < 0 ? given.length : differs;
    return { file, shared, isSure: shared >= Math.min(2, own.length) || (given.length === 1 && all.length === 1) };
  });
  const most = Math.max(...scored.map(({ shared }) => shared));
  return scored.filter(({ shared }) => shared === most);
}

/** The symbol on the frame's line if it has the frame's name. Otherwise the lines have moved, and the name decides. */
function namedPlace(structure: Structure, file: number, names: string[], { name, line }: Frame): CodePlace | undefined {
  const isCode = (id: number): boolean =>
    !structure.isType(id) && structure.kindOf(id) !== "module" &&
    (structure.kindOf(id) !== "constructor" || CONSTRUCTOR.test(name) || structure.nameOf(id) === names[0]);
  for (const wanted of names) {
    const namesakes = structure.named(wanted).filter((id) =>
      structure.fileOf(id) === file && structure.nameOf(id) === wanted && isCode(id)
    );
    if (namesakes.length === 0) continue;
    const distance = (id: number): number =>
      Math.max(0, structure.startLineOf(id) - line, line - structure.endLineOf(id));
    const id = namesakes.reduce((a, b) => distance(b) < distance(a) ? b : a);
    return distance(id) === 0 ? { id: structure.symbolAt(file, line), line } : { id, line: structure.lineOf(id) };
  }
}

/** A release build has no files or lines. */
function byName(structure: Structure, { name }: Frame): CodePlace | undefined {
  const plain = name.replace(/[.+]<>c\w*/g, "").replace(/[.+]<+(\w+)>.*$/, ".$1").replace(/lambda\$(\w+).*$/, "$1")
    .replace(/`\d+|\[.*?\]/g, "").replace(/[$+]/g, ".");
  const [id] = plain.includes(".") ? structure.find(plain) : [];
  return id === undefined ? undefined : { id, line: structure.lineOf(id) };
}

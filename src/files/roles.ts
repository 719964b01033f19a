/**
 * What a file is for, judged by where it lies. A folder's name alone proves little, since `vendor`, `target` and
 * `test` are also business words, so most rules ask for the files that a tool would put in or beside it.
 */

import { formatOf } from "../extractors/table.ts";
import { DOCS_PREFIX, isRefinedPath, isSourcePath, MARKUP_NAME } from "./layout.ts";

export type FileRole = "own" | "document" | "test" | "generated" | "vendored";

export type Names = readonly string[];

/** What holds for all that is in a folder. */
export interface FolderTraits {
  name: string;
  role: Exclude<FileRole, "document">;
  /** It or a folder above it holds a project file, or mostly code. */
  inCode: boolean;
  /** Folders here are the product's packages and pages, whatever they are called. */
  inProduct: boolean;
  /** A web server gives out its files as they are. */
  inAssets: boolean;
  inDocs: boolean;
  /** In a folder whose name suggests libraries, which is not yet proof. */
  inLibraries: boolean;
  /** In a dot folder, which holds some tool's settings. */
  inSettings: boolean;
}

const CODE_NAME = new RegExp(
  String.raw`\.(java|kts?|scala|groovy|go|py|cs|cshtml|php|rb|rs|c|cc|cpp|h|hpp|m|swift|dart|lua|[cm]?[jt]sx?|n?vue|` +
    String.raw`svelte|jsp|aspx?|proto)$`,
  "i",
);
const PROJECT_FILE = new RegExp(
  String
    .raw`^(pom\.xml|(build|settings)\.gradle(\.kts)?|build\.(sbt|xml)|(package|composer)\.json|go\.mod|Cargo\.toml|` +
    String.raw`pyproject\.toml|(setup|manage)\.py|requirements[\w.-]*\.txt|Gemfile|pubspec\.yaml|CMakeLists\.txt|` +
    String.raw`Makefile|meson\.build|.*\.(sln|[cf]sproj|vbproj))$`,
);
const LICENCE = /^(licen[sc]e|copying|notice)([.-].*)?$/i;

const PRODUCT_FOLDER = /^(main|views?|pages|api|controllers?|routes|routers?|templates)$/i;
const ASSET_FOLDER = /^(statics?|public|assets|webapp|wwwroot|WebContent|WebRoot)$/i;
const DOCS_FOLDER = /^(docs?|documentation|wiki|manuals?)$|文档|需求|说明|手册/i;
const INSTALLED_FOLDER = /^(bower_components|jspm_packages|site-packages|uni_modules|miniprogram_npm|webjars)$/;
const THIRD_PARTY_FOLDER = /^(vendors?|(third|3rd)[-_]?(party|part)|extern(als?)?|deps)$/i;
const ASSET_LIBRARIES_FOLDER = /^(libs?|plugins?|vendors?)$/i;
const WEB_LIBRARY = /^(jquery|bootstrap|tinymce|ueditor|ckeditor|kindeditor|layui|easyui|echarts)([-_.\d].*)?$/i;
const VERSIONED = /[-_.@]v?\d+\.\d+/;
const TEST_FOLDER = /^(__tests__|__mocks__|__snapshots__|testdata|e2e|cypress)$/;
const TEST_FILE = /(^test_.*\.(py|c|cc|cpp)|^conftest\.py|[._](test|spec|unittest)\.\w+|[a-z\d]Tests?\.\w+)$/;
const GENERATED_FOLDER = /^(\.next|\.nuxt|__generated__|generated(-sources|-test-sources)?)$/;

/** Each folder that a build writes, and the project file that lies beside it when it is one. */
const BUILD_OUTPUT: [folder: RegExp, beside: RegExp][] = [
  [/^target$/, /^(pom\.xml|Cargo\.toml|build\.sbt)$/],
  [/^(build|out|\.gradle)$/, /^(build|settings)\.gradle(\.kts)?$/],
  [/^(bin|obj)$/, /\.([cf]sproj|vbproj)$/],
  [/^(\.next|\.nuxt|\.output|\.svelte-kit|\.angular|\.turbo|\.parcel-cache)$/, /^package\.json$/],
  [/^unpackage$/, /^pages\.json$/],
];
/** Files by which a tool marks a folder as its own work. */
const OUTPUT_MARK = /^(CACHEDIR\.TAG|CMakeCache\.txt|pyvenv\.cfg|asset-manifest\.json|lcov\.info|bdist\..*)$/;

const TOP: FolderTraits = {
  name: "",
  role: "own",
  inCode: false,
  inProduct: false,
  inAssets: false,
  inDocs: false,
  inLibraries: false,
  inSettings: false,
};

function hasAny(names: Names, pattern: RegExp): boolean {
  return names.some((name) => pattern.test(name));
}

export function isBuildOutput(name: string, siblings: Names, children: Names): boolean {
  if (name === "__pycache__" || hasAny(children, OUTPUT_MARK)) return true;
  // A module of the project may have any name.
  if (children.includes("src") && hasAny(children, PROJECT_FILE)) return false;
  if (name === "dist") return siblings.includes("package.json") && siblings.includes("src");
  return BUILD_OUTPUT.some(([folder, beside]) => folder.test(name) && hasAny(siblings, beside));
}

function isVendored(parent: FolderTraits, name: string, siblings: Names, children: Names): boolean {
  if (INSTALLED_FOLDER.test(name) || (name === "Pods" && siblings.includes("Podfile"))) return true;
  if (name === "vendor" && hasAny(siblings, /^(composer\.json|go\.mod|Cargo\.toml|Gemfile)$/)) return true;
  if (THIRD_PARTY_FOLDER.test(name)) {
    return hasAny(children, /^(autoload\.php|modules\.txt|github\.com|golang\.org)$/) ||
      hasAny(siblings, /^(CMakeLists\.txt|configure(\.ac)?|meson\.build|WORKSPACE)$/);
  }
  if (parent.inAssets && WEB_LIBRARY.test(name)) return true;
  if (!parent.inLibraries) return false;
  if (VERSIONED.test(name) || hasAny(children, LICENCE)) return true;
  return parent.inAssets &&
    (hasAny(children, /[.-]min\.(js|css)$|^(dist|(package|bower)\.json)$/) || children.includes(`${name}.js`));
}

function isTests(parent: FolderTraits, name: string, siblings: Names, children: Names): boolean {
  if (TEST_FOLDER.test(name)) return true;
  if (name === "benches") return siblings.includes("Cargo.toml");
  // A source set of Gradle, or a project of .NET.
  if (parent.name === "src" && /^([a-z]+Test|testFixtures|it)$/.test(name)) return hasAny(children, /^(java|kotlin)$/);
  if (/\.\w*Tests?$/.test(name)) return hasAny(children, PROJECT_FILE);
  if (!/^(tests?|specs?|unit_?tests?)$/i.test(name)) return false;
  if (hasAny(siblings, PROJECT_FILE) && !/^spec/i.test(name)) return true;
  if (parent.inProduct) return false;
  return /^tests$/i.test(name) || (name === "test" && ["src", ""].includes(parent.name)) || hasAny(children, TEST_FILE);
}

function holdsCode(children: Names): boolean {
  if (hasAny(children, PROJECT_FILE)) return true;
  const code = children.filter((name) => CODE_NAME.test(name)).length;
  return code > 0 && code >= children.filter((name) => MARKUP_NAME.test(name) || formatOf(name)).length;
}

/** The traits of a repository's top folder, whose own name says nothing about what is in it. */
export function topTraits(children: Names): FolderTraits {
  return { ...TOP, inCode: holdsCode(children) };
}

export function subfolderTraits(parent: FolderTraits, name: string, siblings: Names, children: Names): FolderTraits {
  if (parent.role === "vendored") return parent;
  const inCode = parent.inCode || holdsCode(children);
  const isGenerated = GENERATED_FOLDER.test(name) || isBuildOutput(name, siblings, children) ||
    (name === "dist" && (siblings.includes("package.json") || children.includes("index.html")));
  const role = isVendored(parent, name, siblings, children)
    ? "vendored"
    : parent.role !== "own"
    ? parent.role
    : isTests(parent, name, siblings, children) && (inCode || children.every((child) => !child.includes(".")))
    ? "test"
    : isGenerated
    ? "generated"
    : "own";
  const isProject = hasAny(children, PROJECT_FILE);
  return {
    name,
    role,
    inCode,
    inProduct: !isProject && (parent.inProduct || PRODUCT_FOLDER.test(name)),
    inAssets: parent.inAssets || ASSET_FOLDER.test(name),
    inDocs: !isProject && (parent.inDocs || (DOCS_FOLDER.test(name) && !parent.inProduct && !parent.inAssets)),
    inLibraries: parent.inLibraries || THIRD_PARTY_FOLDER.test(name) ||
      (parent.inAssets && ASSET_LIBRARIES_FOLDER.test(name)),
    inSettings: parent.inSettings || name.startsWith("."),
  };
}

/** `path` is relative to the KB, and `name` is its last part. */
export function roleOfFile(path: string, name: string, folder: FolderTraits, siblings: ReadonlySet<string>): FileRole {
  const format = formatOf(name);
  const isReadable = format !== undefined || MARKUP_NAME.test(name);
  if (!isSourcePath(path)) return isReadable && isRefinedPath(path) ? "document" : "own";
  if (path.startsWith(DOCS_PREFIX)) return isReadable ? "document" : "own";
  if (folder.role !== "own") return folder.role;
  if (folder.inAssets && /\.(js|css)$/.test(name) && (VERSIONED.test(name) || /^jquery[.-]/i.test(name))) {
    return "vendored";
  }
  // A compiler leaves a source map beside its output, and a bundler the same library in other module formats.
  const stem = /^(.+?)(\.(umd|esm?|iife))?\.[cm]?js$/.exec(name)?.[1];
  if (stem && [`${name}.map`, `${stem}.umd.js`, `${stem}.umd.cjs`].some((other) => siblings.has(other))) {
    return "generated";
  }
  if (!isReadable || folder.inSettings || LICENCE.test(name) || PROJECT_FILE.test(name)) return "own";
  // Among code, HTML is a template and CSV is data.
  return !format?.isText || !folder.inCode || folder.inDocs || /^readme\.txt$/i.test(name) ? "document" : "own";
}

/** Whether a folder is one whose name the operator chose: a repository, or a folder above those. */
export function isTopFolder(path: string): boolean {
  return /^(source(\/repos(\/[^/]+)?)?)?$/.test(path);
}

interface KnownFolder {
  traits: FolderTraits;
  names: Names;
  siblings: Set<string>;
}

/** Judges paths without a scan. `list` gives the names in a folder; without it, only names that are certain count. */
export function roleFinder(list: (folder: string) => Names = () => []): (path: string) => FileRole {
  const known = new Map<string, KnownFolder>();
  const split = (path: string): [string, string] => {
    const slash = path.lastIndexOf("/");
    return [path.slice(0, Math.max(0, slash)), path.slice(slash + 1)];
  };
  function folderAt(path: string): KnownFolder {
    let folder = known.get(path);
    if (folder) return folder;
    const names = list(path);
    const [above, name] = split(path);
    const parent = isTopFolder(path) ? undefined : folderAt(above);
    folder = {
      names,
      siblings: new Set(names),
      traits: parent ? subfolderTraits(parent.traits, name, parent.names, names) : topTraits(names),
    };
    known.set(path, folder);
    return folder;
  }
  return (path) => {
    const [folder, name] = split(path);
    const { traits, siblings } = folderAt(folder);
    return roleOfFile(path, name, traits, siblings);
  };
}

/** Reads a local KB's files as a server would, without converting or parsing them. */

import { Pace } from "../../base/pace.ts";
import type { RegistryEntry } from "../../catalog/registry.ts";
import { formatOf } from "../../extractors/table.ts";
import { describeGaps, readForIndex } from "../../files/gaps.ts";
import { KbFiles } from "../../files/kb_files.ts";
import { GRAPH_PATH, isSourcePath } from "../../files/layout.ts";
import { foldersOf, resolveLayout } from "../../files/roots.ts";
import { Scanner } from "../../files/scan.ts";
import { readGraph } from "../../graph/read_graph.ts";
import { plural } from "../../text/format.ts";
import type { DoctorReport } from "../doctor_report.ts";

const PROBLEMS_SHOWN = 10;

export async function checkFiles(report: DoctorReport, subject: string, entry: RegistryEntry): Promise<void> {
  const files = new KbFiles({ ...entry, layout: resolveLayout(entry), maskSecrets: false });
  const scan = await new Scanner(files).scan(new Pace());
  if (scan.files.size === 0) return report.fail(subject, `${foldersOf(entry).join(", ")} has no file to serve.`);
  files.manifest = new Map(scan.files.entries().map(([path, file]) => [path, { ...file, hash: "" }]));
  const paths = [...scan.files.keys()].sort();
  const nonAscii: string[] = [];
  for (const path of paths.filter((path) => path !== GRAPH_PATH && formatOf(path)?.isText !== false)) {
    const { text = "", gap } = readForIndex(path, () => files.read(path));
    if (gap) scan.gaps.push(gap);
    if (/[^\0-\x7f]/.test(text)) nonAscii.push(path);
  }
  const counts = [
    plural(paths.filter((path) => files.roleOf(path) === "document").length, "document"),
    plural(paths.filter(isSourcePath).length, "source file"),
  ];
  report.ok(subject, `${foldersOf(entry).join(", ")} has ${counts.join(" and ")}`);
  const problems = [...scan.warnings, ...describeGaps(scan.gaps, () => nonAscii)];
  for (const problem of problems.slice(0, PROBLEMS_SHOWN)) report.warn(subject, problem);
  if (problems.length > PROBLEMS_SHOWN) report.warn(subject, `${problems.length - PROBLEMS_SHOWN} more like these.`);
  if (scan.files.has(GRAPH_PATH)) {
    const { nodes, edges } = await readGraph(files.locate(GRAPH_PATH), () => {});
    report.ok(subject, `${GRAPH_PATH} has ${plural(nodes.length, "node")} and ${plural(edges.length, "link")}`);
  }
}

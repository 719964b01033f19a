import type { Invocation } from "../command.ts";
import { flagsFromEnvironment, withAbsolutePaths } from "../saved_flags.ts";
import { serve } from "../serve.ts";
import { resolveSettings } from "../settings.ts";

export function foreground({ given, programUrl }: Invocation): Promise<number> {
  return serve(resolveSettings(given), programUrl, withAbsolutePaths({ ...flagsFromEnvironment(), ...given }));
}

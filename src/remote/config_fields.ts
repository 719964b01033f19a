/** Reads the fields of an object in the config file. */

export type Fields = Record<string, unknown>;

export function unknownKeys(fields: Fields, known: string[]): string[] {
  return Object.keys(fields).filter((key) => !known.includes(key) && !key.startsWith("_"));
}

export function optional(fields: Fields, key: string, type: "string"): string | undefined;
export function optional(fields: Fields, key: string, type: "boolean"): boolean | undefined;
export function optional(fields: Fields, key: string, type: "string" | "boolean"): unknown {
  const value = fields[key] ?? undefined;
  if (value === undefined || typeof value === type) return value;
  throw new Error(`"${key}" must be ${type === "string" ? "text" : "true or false"}`);
}

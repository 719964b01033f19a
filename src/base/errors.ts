/** Every failure that a caller can see, with its HTTP status. */
export const ERROR_STATUS = {
  INVALID_ARGUMENT: 400,
  UNAUTHORIZED: 401,
  FORBIDDEN: 403,
  LOCAL_ONLY: 403,
  PATH_REFUSED: 403,
  KB_NOT_FOUND: 404,
  FILE_NOT_FOUND: 404,
  NOT_FOUND: 404,
  METHOD_NOT_ALLOWED: 405,
  TOO_LARGE: 413,
  RATE_LIMITED: 429,
  CANCELLED: 499,
  INTERNAL: 500,
  REFRESH_FAILED: 500,
  NOT_SUPPORTED: 501,
  UPSTREAM_ERROR: 502,
  KB_LOADING: 503,
  KB_UNAVAILABLE: 503,
  WORKER_CRASHED: 503,
  BUSY: 503,
  TIMEOUT: 503,
  UPSTREAM_UNAVAILABLE: 503,
  LOOP_DETECTED: 508,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUS;

/** A failure whose message is written for the caller. */
export class KbError extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.code = code;
  }

  get status(): number {
    return ERROR_STATUS[this.code];
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function asKbError(error: unknown): KbError {
  return error instanceof KbError ? error : new KbError("INTERNAL", `Unexpected failure: ${messageOf(error)}`);
}

/** Quotes a caller's value for a message: on one line, and short. */
export function quote(value: unknown): string {
  const text = JSON.stringify(value) ?? String(value);
  return text.length > 200 ? `${text.slice(0, 200).toWellFormed()}…` : text;
}

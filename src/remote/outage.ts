/** Another server gave no answer, so a lower tier may. A refusal is a KbError instead, and nothing covers it. */
export class Outage extends Error {
  /**
   * Set when a new connection may do better. "unsent" means that the server did not take the request;
   * after "lost" it may have acted on it.
   */
  readonly connection: "unsent" | "lost" | undefined;
  /** What only the operator may see, such as a program's last output. */
  readonly detail: string;

  /** `cause` is a clause such as "the connection was refused". It holds no credential. */
  constructor(cause: string, connection?: "unsent" | "lost", detail = "") {
    super(cause);
    this.connection = connection;
    this.detail = detail;
  }
}

import { type Caller, isGranted } from "../access/caller.ts";
import type { Gate } from "../access/gate.ts";
import { KbError } from "../base/errors.ts";
import { json } from "../base/http_reply.ts";
import { log } from "../base/log.ts";
import { warningsOf } from "../catalog/catalog.ts";
import type { ToolService } from "../service/tool_service.ts";
import type { Routes } from "./incoming.ts";
import { errorReply } from "./replies.ts";

function requireAdmin(caller: Caller): void {
  if (!caller.admin) throw new KbError("FORBIDDEN", "This needs an admin token.");
}

export function adminRoutes({ catalog, unanswered }: ToolService, gate: Gate): Routes {
  return {
    "/me": {
      GET: ({ caller: { name, admin, authenticated } }) => json({ name, admin, authenticated, access: gate.mode }),
    },
    "/unanswered": {
      GET: ({ caller }) => {
        requireAdmin(caller);
        return json({ questions: unanswered.newestFirst().filter(({ kb }) => isGranted(caller.kbs, kb)) });
      },
    },
    "/_refresh": {
      POST: async ({ caller, traceId }) => {
        requireAdmin(caller);
        log.info("Refresh requested", { user: caller.name, trace_id: traceId });
        await catalog.reload(true);
        const message = catalog.reloadFailure(caller);
        if (message) return errorReply(new KbError("REFRESH_FAILED", message), traceId, { status: "error", message });
        const warnings = catalog.visibleTo(caller).flatMap((kb) =>
          warningsOf(kb).map((warning) => `${kb.entry.key}: ${warning}`)
        );
        return json({ status: "ok", message: "refresh completed", ...(warnings.length > 0 && { warnings }) });
      },
    },
  };
}

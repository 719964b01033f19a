import type { Framework } from "../framework.ts";
import { pythonGrpc, pythonRequests } from "./clients.ts";
import { djangoUrls } from "./django_urls.ts";
import { pythonHooks } from "./hooks.ts";
import { pythonMessages } from "./messages.ts";
import { pythonOrm } from "./orm.ts";
import { pythonRoutes } from "./routes.ts";
import { pythonSettings } from "./settings.ts";
import { pythonTasks } from "./tasks.ts";
import { tornado } from "./tornado.ts";

export const PYTHON_FRAMEWORKS: readonly Framework[] = [
  pythonSettings,
  djangoUrls,
  pythonRoutes,
  tornado,
  pythonTasks,
  pythonMessages,
  pythonOrm,
  pythonHooks,
  pythonRequests,
  pythonGrpc,
];

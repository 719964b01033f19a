import type { Framework } from "../framework.ts";
import { dotnetConfiguration } from "./configuration.ts";
import { aspNetControllers } from "./controllers.ts";
import { dynamicApis } from "./dynamic_apis.ts";
import { dotnetGrpc } from "./grpc.ts";
import { dotnetHttpClients } from "./http_clients.ts";
import { dotnetJobs } from "./jobs.ts";
import { dotnetMessaging } from "./messaging.ts";
import { minimalApis } from "./minimal_apis.ts";
import { dotnetOrms } from "./orm.ts";
import { razorPages } from "./razor_pages.ts";

export const DOTNET_FRAMEWORKS: readonly Framework[] = [
  aspNetControllers,
  dynamicApis,
  minimalApis,
  razorPages,
  dotnetHttpClients,
  dotnetGrpc,
  dotnetOrms,
  dotnetConfiguration,
  dotnetMessaging,
  dotnetJobs,
];

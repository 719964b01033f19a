import type { Framework } from "../framework.ts";
import { ent } from "./ent.ts";
import { goZero } from "./go_zero.ts";
import { goFrame } from "./goframe.ts";
import { gorm } from "./gorm.ts";
import { goGrpc } from "./grpc.ts";
import { goMessages } from "./messages.ts";
import { goRequests } from "./requests.ts";
import { goRoutes } from "./routes.ts";
import { goSettings } from "./settings.ts";
import { goTableModels } from "./table_models.ts";
import { goTriggers } from "./triggers.ts";

export const GO_FRAMEWORKS: readonly Framework[] = [
  goSettings,
  goGrpc,
  goRoutes,
  goFrame,
  goZero,
  gorm,
  goTableModels,
  ent,
  goMessages,
  goTriggers,
  goRequests,
];

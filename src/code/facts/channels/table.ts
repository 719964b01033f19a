import type { Channel } from "../channel.ts";
import type { ChannelName } from "../fact.ts";
import { config } from "./config.ts";
import { database } from "./database.ts";
import { http } from "./http.ts";
import { message } from "./message.ts";
import { rpc } from "./rpc.ts";

const listed: Channel = { normalise: (key) => key };

export const CHANNELS: Record<ChannelName, Channel> = {
  http,
  rpc,
  message,
  table: database,
  config,
  text: listed,
  schedule: listed,
  hook: listed,
  page: listed,
};

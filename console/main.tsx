import { render } from "preact";
import { App } from "./shell/app.tsx";
import { followSignOut, language } from "./core/preferences.ts";

document.documentElement.lang = language === "zh" ? "zh-CN" : "en";
followSignOut();
render(<App />, document.body.appendChild(document.createElement("div")));

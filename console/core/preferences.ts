/** What this browser remembers: the language, the theme and the token. */

import { useEffect, useState } from "preact/hooks";

/** Servers under different prefixes of one host share a storage, but not their tokens. */
const TOKEN_KEY = `ewankb.token:${location.pathname}`;
const LANGUAGE_KEY = "ewankb.language";
const THEME_KEY = "ewankb.theme";

export const language: "zh" | "en" = /^zh/i.test(localStorage.getItem(LANGUAGE_KEY) ?? navigator.language)
  ? "zh"
  : "en";

/** Reloads, which loses nothing because the URL holds the whole view. */
export function switchLanguage(): void {
  localStorage.setItem(LANGUAGE_KEY, language === "zh" ? "en" : "zh");
  location.reload();
}

export type Theme = "light" | "dark";

/** The system's theme until the user picks the other one. Picking the system's own goes back to following it. */
export function useTheme(): [Theme, () => void] {
  const [systemIsDark] = useState(() => matchMedia("(prefers-color-scheme: dark)"));
  const ofSystem = (): Theme => systemIsDark.matches ? "dark" : "light";
  const apply = (): Theme =>
    document.documentElement.dataset.theme = localStorage.getItem(THEME_KEY) as Theme ?? ofSystem();
  const [theme, setTheme] = useState(apply);
  useEffect(() => {
    systemIsDark.onchange = () => setTheme(apply());
  }, []);
  function toggle(): void {
    const next = theme === "dark" ? "light" : "dark";
    if (next === ofSystem()) localStorage.removeItem(THEME_KEY);
    else localStorage.setItem(THEME_KEY, next);
    setTheme(apply());
  }
  return [theme, toggle];
}

export function savedToken(): string | null {
  return sessionStorage.getItem(TOKEN_KEY) ?? localStorage.getItem(TOKEN_KEY);
}

/** Keeps a token for this tab, or with `remember` for this browser. */
export function saveToken(token: string, remember: boolean): void {
  forgetToken();
  (remember ? localStorage : sessionStorage).setItem(TOKEN_KEY, token);
}

/** Signs every tab out. The URL goes too, since it may name the last user's KB and question. */
export function signOut(): void {
  new BroadcastChannel(TOKEN_KEY).postMessage("sign out");
}

export function followSignOut(): void {
  new BroadcastChannel(TOKEN_KEY).onmessage = () => {
    forgetToken();
    history.replaceState(null, "", location.pathname);
    location.reload();
  };
}

function forgetToken(): void {
  for (const storage of [localStorage, sessionStorage]) storage.removeItem(TOKEN_KEY);
}

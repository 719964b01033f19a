import type { ComponentChildren, JSX } from "preact";
import { t } from "../core/messages.ts";
import { switchLanguage } from "../core/preferences.ts";

function skipToContent(): void {
  (document.querySelector<HTMLElement>("[data-content]") ?? document.querySelector("main")!).focus({
    preventScroll: true,
  });
}

export function Header({ toggleTheme, children }: { toggleTheme(): void; children?: ComponentChildren }): JSX.Element {
  return (
    <header class="top">
      <button type="button" class="skip" onClick={skipToContent}>{t.skip}</button>
      <a class="brand" href="#/ask">
        <img src="console/icon.svg" alt="" width={24} height={24} />ewankb
      </a>
      {children}
      <div class="row settings">
        <button type="button" class="quiet" onClick={switchLanguage}>{t.otherLanguage}</button>
        <button type="button" class="quiet" onClick={toggleTheme} aria-label={t.switchTheme} title={t.switchTheme}>
          <svg width={16} height={16} viewBox="0 0 16 16" aria-hidden="true">
            <circle cx={8} cy={8} r={6.5} fill="none" stroke="currentColor" stroke-width={1.5} />
            <path d="M8 1.5a6.5 6.5 0 0 1 0 13z" fill="currentColor" />
          </svg>
        </button>
      </div>
    </header>
  );
}

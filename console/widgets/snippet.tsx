import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../core/messages.ts";

const COPIED_MS = 1_500;

/** `navigator.clipboard` does not exist over plain HTTP, so this answers the browser's own copy command. */
export function CopyButton({ text, label = t.copy }: { text(): string; label?: string }): JSX.Element {
  const [copied, setCopied] = useState(false);
  function supply(event: ClipboardEvent): void {
    event.clipboardData!.setData("text/plain", text());
    event.preventDefault();
  }
  function copy(): void {
    document.addEventListener("copy", supply);
    setCopied(document.execCommand("copy"));
    document.removeEventListener("copy", supply);
    setTimeout(() => setCopied(false), COPIED_MS);
  }
  return <button type="button" aria-live="polite" onClick={copy}>{copied ? t.copied : label}</button>;
}

export function Snippet({ text }: { text: string }): JSX.Element {
  return (
    <div class="snippet">
      <pre>{text}</pre>
      <CopyButton text={() => text} />
    </div>
  );
}

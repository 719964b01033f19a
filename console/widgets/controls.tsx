import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../core/messages.ts";

interface ChoiceProps<Value extends string> {
  label: string;
  options: Record<Value, string>;
  value: Value;
  onChange(value: Value): void;
}

export function Choice<Value extends string>({ label, options, value, onChange }: ChoiceProps<Value>): JSX.Element {
  return (
    <div class="choice" role="group" aria-label={label}>
      {(Object.keys(options) as Value[]).map((option) => (
        <button
          key={option}
          type="button"
          aria-pressed={option === value}
          onClick={() => onChange(option)}
        >
          {options[option]}
        </button>
      ))}
    </div>
  );
}

/** `given` if it is one of the options, else the first of them. */
export function optionOf<Value extends string>(options: Record<Value, string>, given: string | undefined): Value {
  const values = Object.keys(options) as Value[];
  return values.find((value) => value === given) ?? values[0]!;
}

/** Text that the user edits, and that follows `value` when the URL changes. */
export function useDraft(value: string): [string, (draft: string) => void] {
  const [draft, setDraft] = useState(value);
  useEffect(() => setDraft(value), [value]);
  return [draft, setDraft];
}

interface SearchFormProps {
  text: string;
  hint: string;
  onInput(text: string): void;
  onSubmit(): void;
  children: ComponentChildren;
}

export function SearchForm({ text, hint, onInput, onSubmit, children }: SearchFormProps): JSX.Element {
  const box = useRef<HTMLInputElement>(null);
  useEffect(() => {
    if (!text) box.current!.focus();
    function focusOnSlash(event: KeyboardEvent): void {
      if (event.key !== "/" || (event.target as Element).matches("input:not([type=checkbox]), select")) return;
      event.preventDefault();
      box.current!.focus();
      box.current!.select();
    }
    addEventListener("keydown", focusOnSlash);
    return () => removeEventListener("keydown", focusOnSlash);
  }, []);
  function submit(event: Event): void {
    event.preventDefault();
    onSubmit();
  }
  // The box would join the lines of a stack trace, and its frames would be lost.
  function keepLines(event: ClipboardEvent): void {
    const pasted = event.clipboardData?.getData("text").trim() ?? "";
    if (!pasted.includes("\n")) return;
    event.preventDefault();
    onInput(pasted);
  }
  return (
    <form class="search" role="search" onSubmit={submit} onKeyDown={keepComposing}>
      <div class="box">
        <input
          ref={box}
          type="search"
          value={text}
          placeholder={hint}
          aria-label={hint}
          aria-keyshortcuts="/"
          autocomplete="off"
          onPaste={keepLines}
          onInput={(event) => onInput(event.currentTarget.value)}
        />
        <button type="submit" class="primary">{t.search}</button>
      </div>
      <div class="row">{children}</div>
    </form>
  );
}

/** Enter in an input method picks a word and must not search. Safari reports that only as key code 229. */
function keepComposing(event: KeyboardEvent): void {
  if (event.key === "Enter" && (event.isComposing || event.keyCode === 229)) event.preventDefault();
}

export function Pager({ previous, next }: { previous?: string; next?: string }): JSX.Element {
  return (
    <p class="row centred">
      {previous && <a class="button" href={previous}>{t.previous}</a>}
      {next && <a class="button" href={next}>{t.next}</a>}
    </p>
  );
}

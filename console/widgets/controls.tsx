import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../core/messages.ts";
import { go, type Params, type View } from "../core/route.ts";
import { useShortcut } from "../core/use_shortcut.ts";

const MOST_ROWS = 6;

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

/** Goes to a search. The count rises when it is the one on show, and as a `key` makes that run again. */
export function useSearch(view: View): [repeats: number, search: (params: Params) => void] {
  const [repeats, setRepeats] = useState(0);
  return [repeats, (params) => go(view, params) || setRepeats(repeats + 1)];
}

interface SearchFormProps {
  text: string;
  hint: string;
  onInput(text: string): void;
  onSubmit(): void;
  children: ComponentChildren;
}

/** A text area, since an input would join the lines of a stack trace or a diff. */
export function SearchForm({ text, hint, onInput, onSubmit, children }: SearchFormProps): JSX.Element {
  const box = useRef<HTMLTextAreaElement>(null);
  useShortcut("/", box);
  useEffect(() => {
    if (!text) box.current!.focus({ preventScroll: true });
  }, []);
  function submit(event: Event): void {
    event.preventDefault();
    onSubmit();
  }
  function submitOnEnter(event: KeyboardEvent): void {
    if (event.key !== "Enter" || event.shiftKey || !(event.target as Element).matches("textarea, input")) return;
    event.preventDefault();
    // Enter in an input method picks a word and must not search. Safari reports that only as key code 229.
    if (!event.isComposing && event.keyCode !== 229) onSubmit();
  }
  return (
    <form class="search" role="search" onSubmit={submit} onKeyDown={submitOnEnter}>
      <div class="box">
        <textarea
          ref={box}
          rows={text.split("\n", MOST_ROWS).length}
          value={text}
          placeholder={hint}
          aria-label={hint}
          aria-keyshortcuts="/"
          enterkeyhint="search"
          spellcheck={false}
          onInput={(event) => onInput(event.currentTarget.value)}
        />
        <button type="submit" class="primary">{t.search}</button>
      </div>
      <div class="row">{children}</div>
    </form>
  );
}

export function MoreButton({ label = t.showMore, onClick }: { label?: string; onClick(): void }): JSX.Element {
  return (
    <p class="row centred">
      <button type="button" onClick={onClick}>{label}</button>
    </p>
  );
}

export function Pager({ previous, next }: { previous?: string; next?: string }): JSX.Element {
  return (
    <p class="row centred">
      {previous && <a class="button" href={previous}>{t.previous}</a>}
      {next && <a class="button" href={next}>{t.next}</a>}
    </p>
  );
}

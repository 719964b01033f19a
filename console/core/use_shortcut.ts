import { useEffect } from "preact/hooks";

/** Makes a key, pressed outside any field, move to a field and select its text. */
export function useShortcut(key: string, field: { current: HTMLInputElement | HTMLTextAreaElement | null }): void {
  useEffect(() => {
    function focus(event: KeyboardEvent): void {
      const isTyping = (event.target as Element).matches("input:not([type=checkbox]), textarea, select");
      if (event.key !== key || event.ctrlKey || event.metaKey || event.altKey || isTyping) return;
      event.preventDefault();
      field.current?.focus();
      field.current?.select();
    }
    addEventListener("keydown", focus);
    return () => removeEventListener("keydown", focus);
  }, []);
}

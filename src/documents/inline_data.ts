const INLINE_DATA = /(data:[\w/+.;=-]{1,80};base64,)[\w+/=%-]{40}[\w+/=%-]*/g;

/** Leaves out the bytes of pictures that are written into the text. No line is added or removed. */
export function withoutInlineData(text: string): string {
  return text.includes(";base64,") ? text.replace(INLINE_DATA, "$1…") : text;
}

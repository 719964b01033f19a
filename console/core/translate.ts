import { language } from "./preferences.ts";

export function say<Message>(english: Message, chinese: Message): Message {
  return language === "zh" ? chinese : english;
}

/** Translates a word of the server's, or leaves it as it is. */
export function translator(english: Record<string, string>, chinese: Record<string, string>): (word: string) => string {
  const words = new Map(Object.entries(say(english, chinese)));
  return (word) => words.get(word) ?? word;
}

/**
 * A port for a worker's parent to write to. The first message on a worker's own channel makes Deno 2.9 wait half a
 * second for a debugger, if the parent is a worker too.
 */
export function openInbox<Message>(onMessage: (message: Message) => unknown): MessagePort {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => onMessage(data);
  return port2;
}

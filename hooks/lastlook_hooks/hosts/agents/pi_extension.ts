// Written by `lastlook init pi`, which also updates it.
// It passes pi's events to `lastlook hook pi`, and the reply back to pi.
import { execFile } from "node:child_process";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";

const COMMAND = $COMMAND;
const SECONDS = $SECONDS;

function ask(ctx: ExtensionContext, event: object): Promise<any> {
  const [program, ...args] = COMMAND;
  const options = { cwd: ctx.cwd, timeout: SECONDS * 1000, signal: ctx.signal, maxBuffer: Infinity };
  return new Promise((resolve) => {
    const child = execFile(program, args, options, (error, output) => {
      try {
        resolve(JSON.parse(output));
      } catch {
        const why = error?.message.split("\n")[0] ?? "its reply cannot be read";
        resolve({ systemMessage: `lastlook: unverified. The hook did not run: ${why}` });
      }
    });
    child.stdin?.on("error", () => {});
    child.stdin?.end(JSON.stringify({ session_id: ctx.sessionManager.getSessionId(), cwd: ctx.cwd, ...event }));
  });
}

function textOf(message: any): string | undefined {
  return message?.content.filter((part: any) => part.type === "text").map((part: any) => part.text).join("");
}

export default function (pi: ExtensionAPI) {
  let held = false;

  pi.on("session_start", async (event, ctx) => {
    await ask(ctx, { hook_event_name: event.type });
  });

  pi.on("before_agent_start", async (event, ctx) => {
    held = false;
    const { message } = await ask(ctx, { hook_event_name: event.type, prompt: event.prompt });
    return message && { message };
  });

  pi.on("agent_before_settle", async (event, ctx) => {
    if (ctx.hasUI) ctx.ui.setStatus("lastlook", "lastlook is checking");
    const reply = await ask(ctx, {
      hook_event_name: event.type,
      outcome: event.outcome,
      stop_hook_active: held,
      transcript_path: ctx.sessionManager.getSessionFile(),
      last_assistant_message: textOf(event.context.contextMessages.findLast((m) => m.role === "assistant")),
    });
    if (ctx.hasUI) ctx.ui.setStatus("lastlook", undefined);
    if (reply.continue) {
      held = true;
      return { entries: [...event.entries, ...reply.entries], continue: true };
    }
    const notice = reply.systemMessage;
    if (notice && ctx.hasUI) ctx.ui.notify(notice, notice.startsWith("lastlook: verified") ? "info" : "warning");
    else if (notice) console.error(notice);
  });
}

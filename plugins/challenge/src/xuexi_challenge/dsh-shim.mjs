// A DeepSeek Harness plugin that puts each agent step to `xuexi challenge bridge`, which decides.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const TAG = "challenge:";
const UNREACHABLE =
  "CHALLENGE_UNREACHABLE: The challenge is not running, so this step was not run. " +
  "Restart DSH; if that does not help, run `xuexi challenge dsh` again.";

export function apply(ctx, { command, args }) {
  const child = spawn(command, args, { stdio: ["pipe", "pipe", "inherit"], windowsHide: true });
  const waiting = new Map();
  let on = true; // until we hear otherwise
  let gone = false;
  let count = 0;

  const send = (message) => child.stdin.write(`${JSON.stringify(message)}\n`);
  const alone = () => (on ? { refusal: UNREACHABLE } : {});
  const lost = () => {
    gone = true;
    waiting.forEach((resolve) => resolve(alone()));
  };
  child
    .on("error", lost)
    .on("close", lost)
    .stdin.on("error", () => {});
  createInterface({ input: child.stdout }).on("line", (line) => {
    if (!line.startsWith(TAG)) return;
    const message = JSON.parse(line.slice(TAG.length));
    on = message.on ?? on;
    waiting.get(message.id)?.(message);
  });
  ctx.effect(() => () => child.stdin.end());

  async function ask(step, signal) {
    signal?.throwIfAborted();
    if (gone) return alone();
    const id = ++count;
    const cancel = () => {
      send({ id, cancel: true });
      waiting.get(id)({});
    };
    signal?.addEventListener("abort", cancel);
    send({ id, ...step });
    const answer = await new Promise((resolve) => waiting.set(id, resolve));
    waiting.delete(id);
    signal?.removeEventListener("abort", cancel);
    signal?.throwIfAborted();
    return answer;
  }

  async function* held({ sessionId, messages, signal }, next) {
    const said = messages.findLast((message) => message.source?.kind === "user");
    const agent = `${sessionId} ${said?.id}`;
    const request = (said?.content ?? []).map((block) => block.text ?? "").join("\n");
    const before = await ask({ agent, request }, signal);
    if (before.refusal) return yield* say(before.refusal);
    if (!before.hold) return yield* next();

    const chunks = [];
    let bytes = 0;
    for await (const chunk of next()) {
      // A failed attempt is DSH's to retry; none of its draft is shown.
      if (["error", "aborted"].includes(chunk.reason?.kind)) return yield chunk;
      bytes += Buffer.byteLength(chunk.text ?? chunk.argumentsDelta ?? "");
      if (bytes > before.limit) break;
      chunks.push(chunk);
    }
    const blocks = chunks.flatMap((chunk) => chunk.block ?? []);
    const after = await ask({ agent, request, blocks, overflow: bytes > before.limit }, signal);
    const refusal = after.limit ? null : (after.refusal ?? UNREACHABLE);
    yield* refusal ? say(refusal) : chunks;
  }

  // Titles and compaction name a purpose, and are not steps.
  const isStep = (options) => options.sessionId && !options.purpose;
  ctx.on("llm/stream", (options, next) => (isStep(options) ? held(options, next) : next()), {
    global: true,
  });
}

function* say(text) {
  yield { type: "block-start", index: 0, blockType: "text" };
  yield { type: "text-delta", index: 0, text };
  yield { type: "block-end", index: 0, block: { type: "text", text } };
  yield { type: "finish", reason: { kind: "stop" } };
}

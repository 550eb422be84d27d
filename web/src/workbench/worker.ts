// An engine on a thread of its own. Its first message is the module, and each later one a call.

import { type Calls, Engine } from "./engine";

export type Request = [name: keyof Calls, given: object, text: string];
export type Reply = { nodes: number } | { ok: unknown } | { fault: string };

const REPORT_EVERY_MS = 100;
const reply = (message: Reply) => postMessage(message);
let [nodes, reportedAt] = [0, 0];
let engine: Promise<Engine>;

function progress(more: number): void {
  nodes += more;
  if (performance.now() - reportedAt < REPORT_EVERY_MS) return;
  reportedAt = performance.now();
  reply({ nodes });
}

onmessage = async ({ data }: MessageEvent<WebAssembly.Module | Request>) => {
  if (!Array.isArray(data)) return void (engine = Engine.start(data, progress));
  nodes = 0;
  try {
    const [name, given, text] = data as Request;
    reply({ ok: (await engine).call(name, given, text) });
  } catch (fault) {
    reply({ fault: fault instanceof Error ? fault.message : String(fault) });
  }
};

// Long work in a worker, with a line that shows its progress and a button that stops it.

import { byId, make, makeButton } from "../shared/dom";
import { say, type Words } from "../shared/language";
import { type Calls, Fault } from "./engine";
import type { Reply, Request } from "./worker";

const script = URL.createObjectURL(new Blob([byId("worker").textContent], { type: "text/javascript" }));

export class Background {
  #worker: Worker | undefined;
  #abandon: (() => void) | undefined;

  constructor(private module: WebAssembly.Module, private line: HTMLElement, private doing: Words) {}

  /** Stops the call that is under way, and makes this one. If it is stopped in turn, it gives nothing. */
  call<Name extends keyof Calls>(name: Name, given: Calls[Name][0], text = ""): Promise<Calls[Name][1] | undefined> {
    this.stop();
    if (!this.#worker) (this.#worker = new Worker(script)).postMessage(this.module);
    const [worker, nodes] = [this.#worker, make("span", "nodes")];
    const stop = makeButton("stop", () => this.stop(), say("Stop", "Остановить"));
    this.line.replaceChildren(make("progress", ""), make("span", "", say(...this.doing), " ", nodes), stop);
    return new Promise<Calls[Name][1] | undefined>((resolve, reject) => {
      const end = (settle: () => void) => {
        this.#abandon = undefined;
        this.line.replaceChildren();
        settle();
      };
      this.#abandon = () => end(() => resolve(undefined));
      worker.onerror = ({ message }) => end(() => reject(new Fault(message)));
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("nodes" in data) nodes.textContent = `${say("positions", "позиций")}: ${data.nodes.toLocaleString(say("en", "ru"))}`;
        else end(() => ("ok" in data ? resolve(data.ok as Calls[Name][1]) : reject(new Fault(data.fault))));
      };
      worker.postMessage([name, given, text] satisfies Request);
    });
  }

  /** A busy engine hears no message, so its worker is ended. */
  stop(): void {
    if (!this.#abandon || !this.#worker) return;
    this.#worker.onmessage = null;
    this.#worker.terminate();
    this.#worker = undefined;
    this.#abandon();
  }
}

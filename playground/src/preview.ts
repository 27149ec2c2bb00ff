// The live picture: a canvas that runs the latest pixel shader, or a message that says why it cannot.
import type { Compiled } from "./job.js";
import { Scene } from "./scene.js";

const NO_WEBGPU = "This browser has no WebGPU, so there is no picture. Everything else works.";

export class Preview {
  paused = matchMedia("(prefers-reduced-motion: reduce)").matches;
  private readonly device = this.connect();
  private context: GPUCanvasContext | null = null;
  private scene: Scene | undefined = undefined;
  private latest: Compiled | undefined = undefined;
  private seconds = 0;
  private lastFrame = 0;
  /** As fractions of the canvas. */
  private mouse = [0.25, 0.2];
  /** Whether a paused picture must be drawn again. */
  private outdated = true;

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly message: HTMLElement,
  ) {
    canvas.addEventListener("pointermove", ({ offsetX, offsetY }) => {
      this.mouse = [offsetX / canvas.clientWidth, offsetY / canvas.clientHeight];
      this.outdated = true;
    });
    new ResizeObserver(() => {
      canvas.width = Math.max(1, Math.round(canvas.clientWidth * devicePixelRatio));
      canvas.height = Math.max(1, Math.round(canvas.clientHeight * devicePixelRatio));
      this.outdated = true;
    }).observe(canvas);
  }

  async show(compiled: Compiled): Promise<void> {
    this.latest = compiled;
    const outcome = await this.sceneFor(compiled).catch((error: Error) => error.message);
    if (this.latest === compiled) this.display(outcome);
  }

  /** Another shader is being opened. */
  clear(): void {
    this.latest = undefined;
    this.display("");
  }

  private display(outcome: Scene | string): void {
    this.scene = typeof outcome === "string" ? undefined : outcome;
    this.message.textContent = typeof outcome === "string" ? outcome : "";
    this.message.hidden = this.scene !== undefined;
    this.outdated = true;
  }

  private async sceneFor({ stage, web }: Compiled): Promise<Scene | string> {
    const device = await this.device;
    if (!device) return NO_WEBGPU;
    if (stage !== "pixel" && !web?.reflection.entryPoints.some((entry) => entry.stage === "pixel")) {
      const what = stage === "library" ? "library" : `${stage} shader`;
      return `The preview draws pixel shaders, and this is ${/^[ai]/.test(what) ? "an" : "a"} ${what}.`;
    }
    if (!web) return "WebGPU cannot run this shader. The WGSL tab says why.";
    return Scene.create(device, navigator.gpu.getPreferredCanvasFormat(), web.wgsl, web.reflection);
  }

  private async connect(): Promise<GPUDevice | undefined> {
    const adapter = await navigator.gpu?.requestAdapter();
    const requiredFeatures = [...(adapter?.features ?? [])] as GPUFeatureName[];
    const device = await adapter?.requestDevice({ requiredFeatures }).catch(() => undefined);
    if (!device) return undefined;
    this.context = this.canvas.getContext("webgpu") as GPUCanvasContext | null;
    this.context?.configure({ device, format: navigator.gpu.getPreferredCanvasFormat() });
    void device.lost.then(() => this.display("The graphics device was lost. Reload the page to draw again."));
    void this.animate(device);
    return device;
  }

  /** Waits for each frame to finish, so that a slow shader cannot pile work up. */
  private async animate(device: GPUDevice): Promise<void> {
    for (;;) {
      const now = await new Promise<number>(requestAnimationFrame);
      if (!this.paused) this.seconds += (now - (this.lastFrame || now)) / 1000;
      this.lastFrame = now;
      if (this.paused && !this.outdated) continue;
      this.draw();
      await device.queue.onSubmittedWorkDone();
    }
  }

  private draw(): void {
    if (!this.scene || !this.context) return;
    const { width, height } = this.canvas;
    const uniforms = new Map([
      ["time", [this.seconds]],
      ["resolution", [width, height]],
      ["mouse", [this.mouse[0] * width, this.mouse[1] * height]],
    ]);
    this.scene.draw(this.context.getCurrentTexture(), uniforms);
    this.outdated = false;
  }
}

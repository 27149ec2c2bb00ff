import draw, { type Spark } from "./draw.hlsl";
import move from "./move.hlsl";

const adapter = await navigator.gpu?.requestAdapter();
const context = document.querySelector("canvas")?.getContext("webgpu") as GPUCanvasContext | null;
if (!adapter || !context) throw new Error("This page needs WebGPU.");
const device = await adapter.requestDevice({ requiredFeatures: [...draw.features, ...move.features] });
const format = navigator.gpu.getPreferredCanvasFormat();
context.configure({ device, format });

const { SPARK_COUNT } = draw.constants;
const { Kind } = draw.enums;

function spark(index: number): Spark {
  const speed = index / SPARK_COUNT;
  return {
    color: [1, speed, 0],
    position: [0, 0],
    velocity: [speed * Math.cos(index), speed * Math.sin(index)],
    kind: index % 16 === 0 ? Kind.Flash : Kind.Ember,
  };
}

const Frame = draw.buffers.Frame.create(device, { view: [1, 0, 0, 1], elapsed: 0, size: 0.02 });
const sparks = move.buffers.sparks.create(
  device,
  Array.from({ length: SPARK_COUNT }, (_, index) => spark(index)),
);
const vertices = draw.buffers.vertices.create(device, [
  { corner: [-1, -1] },
  { corner: [1, -1] },
  { corner: [-1, 1] },
  { corner: [1, 1] },
]);

const moving = move.createPipeline(device).bind({ Frame, sparks });
const drawing = draw
  .createPipeline(device, { targets: [{ format }], primitive: { topology: "triangle-strip" } })
  .bind({ Frame, sparks, vertices });

let before = performance.now();

function frame(now: number, context: GPUCanvasContext): void {
  Frame.write({ elapsed: Math.max(now - before, 0) / 1000 });
  before = now;

  const encoder = device.createCommandEncoder();
  const computePass = encoder.beginComputePass();
  moving.use(computePass);
  computePass.dispatchWorkgroups(SPARK_COUNT / move.workgroupSize[0]);
  computePass.end();

  const view = context.getCurrentTexture().createView();
  const renderPass = encoder.beginRenderPass({
    colorAttachments: [{ view, clearValue: [0, 0, 0, 1], loadOp: "clear", storeOp: "store" }],
  });
  drawing.use(renderPass);
  renderPass.draw(vertices.length, SPARK_COUNT);
  renderPass.end();
  device.queue.submit([encoder.finish()]);
  requestAnimationFrame((next) => frame(next, context));
}

frame(before, context);

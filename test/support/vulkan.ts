// Runs one compute dispatch on lavapipe, through the Vulkan loader. The structs follow vulkan_core.h field by field.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import koffi from "koffi";
import { needed, TOOLS } from "./tools.js";

const STRUCT = {
  application: 0,
  instance: 1,
  queue: 2,
  device: 3,
  submit: 4,
  memory: 5,
  buffer: 12,
  shaderModule: 16,
  stage: 18,
  computePipeline: 29,
  pipelineLayout: 30,
  setLayout: 32,
  descriptorPool: 33,
  sets: 34,
  write: 35,
  commandPool: 39,
  commandBuffers: 40,
  begin: 42,
  features: [1000059000, 49, 51, 53],
};
const VULKAN_1_3 = (1 << 22) | (3 << 12);
const COMPUTE_STAGE = 0x20;
const COMPUTE_BIND_POINT = 1;
const UNIFORM_BUFFER = 6;
const STORAGE_BUFFER = 7;
const UNIFORM_AND_STORAGE_USAGE = 0x30;
const WHOLE_SIZE = 0xffffffffffffffffn;

/** The system's own lavapipe is not used: Debian 12's, for one, is too old for Dawn. */
function findDriver() {
  const folder = join(TOOLS, "share", "vulkan", "icd.d");
  const manifest = existsSync(folder) && readdirSync(folder).find((name) => name.startsWith("lvp_"));
  return manifest && process.platform === "linux" ? join(folder, manifest) : undefined;
}

/** The manifest of lavapipe, if it is installed. */
export const LAVAPIPE = needed("lavapipe", findDriver());
const native = LAVAPIPE && (await import("./native.js"));

class Device {
  functions = new Map();
  arena = new native.Arena();

  constructor() {
    process.env.VK_DRIVER_FILES = LAVAPIPE;
    process.env.MESA_SHADER_CACHE_DISABLE = "true";
    const ownLoader = join(TOOLS, "lib", "libvulkan.so.1");
    this.loader = koffi.load(existsSync(ownLoader) ? ownLoader : "libvulkan.so.1");
    const { arena } = this;
    const application = arena.struct(STRUCT.application, null, null, 0, null, 0, VULKAN_1_3);
    const instance = this.result(
      "CreateInstance",
      arena.struct(STRUCT.instance, null, 0, application, 0, null, 0, null),
      0n,
    );
    const physical = this.result("EnumeratePhysicalDevices", instance, arena.struct(1));
    // Every feature of Vulkan 1.0 to 1.3 that the driver has is turned on.
    const features = STRUCT.features.reduceRight((next, type) => arena.struct(type, next, new Array(64).fill(0)), null);
    this.command("GetPhysicalDeviceFeatures2", physical, features);
    const queue = arena.struct(STRUCT.queue, null, 0, 0, 1, arena.bytes(Float32Array.of(1)));
    this.handle = this.result(
      "CreateDevice",
      physical,
      arena.struct(STRUCT.device, features, 0, 1, queue, 0, null, 0, null, null),
      0n,
    );
    const slot = arena.struct(null);
    this.command("GetDeviceQueue", this.handle, 0, 0, slot);
    this.queue = native.read(slot, new BigUint64Array(1))[0];
  }

  /** Every argument is an integer or an address, so all can be passed as 64 bits. */
  command(name, ...args) {
    if (!this.functions.has(name))
      this.functions.set(
        name,
        this.loader.func(
          `vk${name}`,
          "int",
          args.map(() => "uint64_t"),
        ),
      );
    return this.functions.get(name)(...args);
  }

  checked(name, ...args) {
    const status = this.command(name, ...args);
    if (status < 0) throw new Error(`vk${name} failed with ${status}`);
  }

  /** Calls a function whose last parameter receives a handle. */
  result(name, ...args) {
    const slot = this.arena.struct(null);
    this.checked(name, ...args, slot);
    return native.read(slot, new BigUint64Array(1))[0];
  }
}

class Dispatch {
  undo = [];

  constructor(device) {
    this.device = device;
    this.arena = device.arena;
  }

  create(kind, ...fields) {
    const { device } = this;
    const handle = device.result(`Create${kind}`, device.handle, this.arena.struct(...fields), 0n);
    this.undo.push(() => device.command(`Destroy${kind}`, device.handle, handle, 0n));
    return handle;
  }

  upload(data) {
    const { device, arena } = this;
    const size = BigInt(data.byteLength);
    const buffer = this.create("Buffer", STRUCT.buffer, null, 0, size, UNIFORM_AND_STORAGE_USAGE, 0, 0, null);
    // Lavapipe's one memory type is host-visible and coherent.
    const memory = device.result(
      "AllocateMemory",
      device.handle,
      arena.struct(STRUCT.memory, null, size + 256n, 0),
      0n,
    );
    this.undo.push(() => device.command("FreeMemory", device.handle, memory, 0n));
    device.checked("BindBufferMemory", device.handle, buffer, memory, 0);
    const address = device.result("MapMemory", device.handle, memory, 0, WHOLE_SIZE, 0);
    native.write(address, data);
    return { buffer, address };
  }

  /** Gives the layout and the set for each set number up to the highest. */
  descriptorSets(buffers) {
    const { device, arena } = this;
    const typeOf = ({ uniform }) => (uniform ? UNIFORM_BUFFER : STORAGE_BUFFER);
    const count = Math.max(0, ...buffers.map(({ set }) => set)) + 1;
    const sizes = arena.struct(UNIFORM_BUFFER, buffers.length + 1, STORAGE_BUFFER, buffers.length + 1);
    const pool = this.create("DescriptorPool", STRUCT.descriptorPool, null, 0, count, 2, sizes);
    return Array.from({ length: count }, (_, number) => {
      const own = buffers.filter(({ set }) => set === number);
      const firsts = own.filter(({ element }) => !element);
      const lengthOf = ({ binding }) => own.filter((each) => each.binding === binding).length;
      const bindings = arena.struct(
        ...firsts.map((each) => [each.binding, typeOf(each), lengthOf(each), COMPUTE_STAGE, null]),
      );
      const layout = this.create("DescriptorSetLayout", STRUCT.setLayout, null, 0, firsts.length, bindings);
      const request = arena.struct(STRUCT.sets, null, pool, 1, arena.struct(layout));
      const set = device.result("AllocateDescriptorSets", device.handle, request);
      for (const each of own) {
        const range = arena.struct(each.buffer, 0n, WHOLE_SIZE);
        const write = arena.struct(
          STRUCT.write,
          null,
          set,
          each.binding,
          each.element ?? 0,
          1,
          typeOf(each),
          null,
          range,
          null,
        );
        device.command("UpdateDescriptorSets", device.handle, 1, write, 0, 0n);
      }
      return { layout, set };
    });
  }

  pipeline(words, entryPoint, layout) {
    const { device, arena } = this;
    const module = this.create(
      "ShaderModule",
      STRUCT.shaderModule,
      null,
      0,
      BigInt(words.byteLength),
      arena.bytes(words),
    );
    const stage = [STRUCT.stage, null, 0, COMPUTE_STAGE, module, arena.bytes(Buffer.from(`${entryPoint}\0`)), null];
    const request = arena.struct(STRUCT.computePipeline, null, 0, stage, layout, null, 0);
    const pipeline = device.result("CreateComputePipelines", device.handle, 0n, 1, request, 0n);
    this.undo.push(() => device.command("DestroyPipeline", device.handle, pipeline, 0n));
    return pipeline;
  }

  run({ words, entryPoint, buffers, groups, pushConstants }) {
    const { device, arena } = this;
    const uploaded = buffers.map((each) => ({ ...each, ...this.upload(each.data) }));
    const sets = this.descriptorSets(uploaded);
    const layouts = arena.struct(...sets.map(({ layout }) => layout));
    const pushRange = arena.struct(COMPUTE_STAGE, 0, 128);
    const layout = this.create("PipelineLayout", STRUCT.pipelineLayout, null, 0, sets.length, layouts, 1, pushRange);
    const pipeline = this.pipeline(words, entryPoint, layout);

    const pool = this.create("CommandPool", STRUCT.commandPool, null, 0, 0);
    const commands = device.result(
      "AllocateCommandBuffers",
      device.handle,
      arena.struct(STRUCT.commandBuffers, null, pool, 0, 1),
    );
    device.checked("BeginCommandBuffer", commands, arena.struct(STRUCT.begin, null, 0, null));
    device.command("CmdBindPipeline", commands, COMPUTE_BIND_POINT, pipeline);
    const handles = arena.struct(...sets.map(({ set }) => set));
    device.command("CmdBindDescriptorSets", commands, COMPUTE_BIND_POINT, layout, 0, sets.length, handles, 0, 0n);
    if (pushConstants) {
      device.command(
        "CmdPushConstants",
        commands,
        layout,
        COMPUTE_STAGE,
        0,
        pushConstants.byteLength,
        arena.bytes(pushConstants),
      );
    }
    device.command("CmdDispatch", commands, ...groups);
    device.checked("EndCommandBuffer", commands);
    const submission = arena.struct(STRUCT.submit, null, 0, null, null, 1, arena.struct(commands), 0, null);
    device.checked("QueueSubmit", device.queue, 1, submission, 0n);
    device.checked("QueueWaitIdle", device.queue);
    return uploaded.map(({ address, data }) => native.read(address, data.slice()));
  }

  close() {
    for (const undo of this.undo.reverse()) undo();
    this.arena.free();
  }
}

let device = null;

/** `buffers` are `{ set, binding, element, uniform, data }`, with typed arrays. Gives each one's contents after the run. */
export function dispatch({ words, entryPoint = "main", buffers, groups = [1, 1, 1], pushConstants = undefined }) {
  device ??= new Device();
  const work = new Dispatch(device);
  try {
    return work.run({ words, entryPoint, buffers, groups, pushConstants });
  } finally {
    work.close();
  }
}

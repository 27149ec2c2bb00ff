// Starts Chromium with WebGPU in software, so that no graphics card is needed.
import { chromium } from "playwright-core";
import { findTool } from "./tools.js";

export const CHROMIUM = findTool("chromium");

const FLAGS = [
  "--enable-unsafe-webgpu",
  "--use-webgpu-adapter=swiftshader",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
];

export const launchChromium = () => chromium.launch({ executablePath: CHROMIUM, args: FLAGS });

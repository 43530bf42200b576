import { findChromium } from "./find-chromium.ts";

if (!findChromium()) {
  console.error("The dashboard's journeys need Chromium, on PATH or in CHROMIUM_PATH.");
  process.exitCode = 1;
}

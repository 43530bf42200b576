import { folderOf } from "../../platform/code/paths.ts";

// What a path says of its file. It is evidence only where the base branch has that path.

function words(text: string): Set<string> {
  return new Set(text.split(/\s+/));
}

const LOCKFILES = words(
  `package-lock.json npm-shrinkwrap.json pnpm-lock.yaml yarn.lock bun.lock bun.lockb deno.lock
  go.sum go.work.sum gopkg.lock glide.lock cargo.lock gemfile.lock gems.locked composer.lock
  poetry.lock pipfile.lock pdm.lock uv.lock pixi.lock pylock.toml conda-lock.yml renv.lock
  packages.lock.json paket.lock package.resolved podfile.lock cartfile.resolved pubspec.lock
  mix.lock rebar.lock flake.lock conan.lock chart.lock shard.lock stack.yaml.lock
  gradle.lockfile buildscript-gradle.lockfile settings-gradle.lockfile module.bazel.lock
  .terraform.lock.hcl`,
);
const MEDIA_EXTENSIONS = words(
  `png jpg jpeg gif webp avif bmp ico icns tif tiff heic psd pdf doc docx xls xlsx ppt pptx
  zip gz tgz bz2 xz zst 7z rar tar jar war whl apk ipa dmg iso exe dll so dylib a o class pyc wasm
  woff woff2 ttf otf eot mp3 mp4 m4a mov avi mkv webm wav ogg flac sqlite parquet onnx
  safetensors npy npz pkl bin dat`,
);
const SOURCE_EXTENSIONS = words(
  `ts tsx mts cts js jsx mjs cjs vue svelte astro py pyi ipynb rb erb php pl pm lua r jl go rs zig
  c h cc cpp cxx hpp m mm swift java kt kts scala groovy gradle clj cs fs vb vbs dart ex exs erl hs
  ml sol asm s sh bash zsh fish ps1 psm1 psd1 bat cmd reg sql graphql proto tf hcl nix cmake mk
  html htm css scss less svg xml xaml csproj props targets config json jsonc yml yaml toml ini cfg
  conf env properties rc md rst txt csv dockerfile makefile jenkinsfile gemfile rakefile`,
);

const VENDORED_FOLDER =
  /^(?:.*?\/)??(?:node_modules|vendor|third[_-]party|bower_components|\.yarn)\//is;
// `build/` and a nested `dist/` are left out: they often hold hand-written code.
const GENERATED_FOLDER = /^(?:dist|(?:.*?\/)??(?:__generated__|__snapshots__|\.next))\//is;
const GENERATED_NAME =
  /(?:\.(?:pb\.(?:go|cc|h)|pb\.gw\.go|g\.dart|freezed\.dart|designer\.cs|snap|lock|lockfile)|\.(?:[cm]?js|css|d\.ts)\.map|_pb2(?:_grpc)?\.pyi?|[._]generated\.\w{1,8}|\.gen\.\w{1,8})$/i;
const MINIFIED_NAME = /[.-]min\.(?:[cm]?js|css)$/i;

export type Origin = "generated" | "vendored" | "minified";

function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1).toLowerCase();
}

/** The whole name, if it has no dot. */
export function extensionOf(path: string): string {
  const name = nameOf(path);
  return name.slice(name.lastIndexOf(".") + 1);
}

export function isLockfile(path: string): boolean {
  return LOCKFILES.has(nameOf(path));
}

export function hasMediaName(path: string): boolean {
  return nameOf(path).includes(".") && MEDIA_EXTENSIONS.has(extensionOf(path));
}

export function hasSourceName(path: string): boolean {
  return SOURCE_EXTENSIONS.has(extensionOf(path));
}

/** `folder` is as far as the claim reaches: a file that moves within it claims nothing new. */
export function originByName(path: string): { origin: Origin; folder: string } | null {
  const [vendored] = VENDORED_FOLDER.exec(path) ?? [];
  if (vendored) return { origin: "vendored", folder: vendored };
  const [generated] = GENERATED_FOLDER.exec(path) ?? [];
  const folder = generated ?? folderOf(path);
  if (MINIFIED_NAME.test(path)) return { origin: "minified", folder };
  return generated || GENERATED_NAME.test(path) ? { origin: "generated", folder } : null;
}

import type { SkipReason } from "../../contract/run-output.ts";
import type { ChangedFile } from "./changed-file.ts";

const LOCKFILES = new Set(
  `package-lock.json npm-shrinkwrap.json pnpm-lock.yaml bun.lockb go.sum go.work.sum
  packages.lock.json package.resolved .terraform.lock.hcl`.split(/\s+/),
);
const LOCKFILE_EXTENSIONS = new Set(["lock", "lockfile"]);

const BINARY_EXTENSIONS = new Set(
  `png jpg jpeg gif webp avif bmp ico icns tif tiff heic psd pdf doc docx xls xlsx ppt pptx
  zip gz tgz bz2 xz zst 7z rar tar jar war whl apk ipa dmg iso exe dll so dylib a o class pyc wasm
  woff woff2 ttf otf eot mp3 mp4 m4a mov avi mkv webm wav ogg flac sqlite parquet onnx
  safetensors npy npz pkl`.split(/\s+/),
);

const VENDORED_FOLDER = /(?:^|\/)(?:node_modules|vendor|third[_-]party|bower_components|\.yarn)\//;
// `build/` and a nested `dist/` are left out: they often hold hand-written code.
const GENERATED_FOLDER = /^dist\/|(?:^|\/)(?:__generated__|__snapshots__|\.next)\//;
const GENERATED_NAME =
  /(?:\.(?:pb\.(?:go|cc|h)|pb\.gw\.go|g\.dart|freezed\.dart|designer\.cs|snap)|\.(?:[cm]?js|css|d\.ts)\.map|_pb2(?:_grpc)?\.pyi?|[._]generated\.\w{1,8}|\.gen\.\w{1,8})$/;
const MINIFIED_NAME = /[.-]min\.(?:[cm]?js|css)$/;
const MINIFIABLE_EXTENSIONS = new Set(["js", "mjs", "cjs", "css"]);
const MINIFIED_LINE_CHARS = 1000;

const GENERATED_HEADER =
  /^[+ ]\s{0,8}(?:\/\/|\/?\*|#|--|<!--).{0,80}(?:@generated\b|generated.{0,120}do not edit)/i;
const STARTS_AT_TOP = /^@@ -[\d,]+ \+1[, ]/;
const HEADER_LINES = 5;
const EMPTY_BLOB = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391";

function hasGeneratedHeader({ patch, status }: ChangedFile): boolean {
  if (!patch || !STARTS_AT_TOP.test(patch)) return false;
  return (
    patch
      .split("\n", HEADER_LINES + 1)
      // Adding the header to a hand-written file must not take that file out of its own review.
      .some((line) => GENERATED_HEADER.test(line) && (status === "added" || line.startsWith(" ")))
  );
}

/** Judged by what the file was, unless it is new, for the same reason. */
function looksMinified({ patch, status }: ChangedFile): boolean {
  const lines = (patch ?? "")
    .split("\n")
    .filter((line) => (status === "added" ? /^\+/ : /^[- ]/).test(line));
  const chars = lines.reduce((sum, line) => sum + line.length, 0);
  return chars > lines.length * MINIFIED_LINE_CHARS;
}

/** Why a file is named but not read, or null if it should be read. Fetches nothing. */
export function classifyFile(file: ChangedFile): SkipReason | null {
  const path = file.path.toLowerCase();
  const name = path.slice(path.lastIndexOf("/") + 1);
  const extension = name.includes(".") ? name.slice(name.lastIndexOf(".") + 1) : "";

  if (LOCKFILES.has(name) || LOCKFILE_EXTENSIONS.has(extension)) return "lockfile";
  if (!file.patch && BINARY_EXTENSIONS.has(extension)) return "binary";
  if (VENDORED_FOLDER.test(path)) return "vendored";
  if (MINIFIED_NAME.test(name)) return "minified";
  if (GENERATED_FOLDER.test(path) || GENERATED_NAME.test(name)) return "generated";
  if (hasGeneratedHeader(file)) return "generated";
  if (MINIFIABLE_EXTENSIONS.has(extension) && looksMinified(file)) return "minified";

  const untouched = !file.patch && file.additions + file.deletions === 0;
  if (untouched && (file.status === "renamed" || file.blobSha === EMPTY_BLOB)) {
    return "no_content_change";
  }
  return null;
}

import type { Install } from "../install.ts";

export interface ImportMessage {
  kind: "import_history";
}

export async function importHistory(_install: Install, _message: ImportMessage): Promise<void> {}

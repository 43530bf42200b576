import { Copy } from "lucide-react";
import type { ReactNode } from "react";

import { Button, type ButtonLook } from "./button.tsx";
import { toast } from "./toast.tsx";

interface Props extends ButtonLook {
  text: string;
  children?: ReactNode;
}

export function CopyButton({ text, children = "Copy", ...look }: Props): ReactNode {
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      toast("Copied.");
    } catch {
      toast("The browser did not allow copying. Select the text and copy it by hand.", "danger");
    }
  }
  return (
    <Button {...look} icon={<Copy />} onPress={() => void copy()}>
      {children}
    </Button>
  );
}

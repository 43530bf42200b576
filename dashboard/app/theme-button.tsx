import { Monitor, Moon, Sun } from "lucide-react";
import { type ReactNode, useState } from "react";
import { z } from "zod";

import { IconButton } from "../ui/button.tsx";

const THEMES = {
  system: { Icon: Monitor, next: "light" },
  light: { Icon: Sun, next: "dark" },
  dark: { Icon: Moon, next: "system" },
} as const;

const Theme = z.enum(["system", "light", "dark"]).catch("system");

/** public/boot.js applies the stored choice before the first paint. */
export function ThemeButton(): ReactNode {
  const [theme, setTheme] = useState(() => Theme.parse(document.documentElement.dataset.theme));
  const { Icon, next } = THEMES[theme];
  function change(): void {
    setTheme(next);
    document.documentElement.dataset.theme = next;
    localStorage.setItem("winnow.theme", next);
  }
  return (
    <IconButton
      label={`Theme: ${theme}. Switch to ${next}`}
      icon={<Icon />}
      repeats
      onPress={change}
    />
  );
}

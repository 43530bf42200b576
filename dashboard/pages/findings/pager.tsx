import { useLocation, useNavigate } from "@tanstack/react-router";
import { ChevronLeft, ChevronRight } from "lucide-react";
import type { ReactNode } from "react";

import { Button } from "../../ui/button.tsx";
import { formatCount } from "../../ui/format.ts";
import { useShortcuts } from "../../ui/shortcuts.ts";

export const PAGE_SIZE = 50;

declare module "@tanstack/react-router" {
  interface HistoryState {
    trail?: string[];
  }
}

/**
 * The cursors that led to this page. They are kept in the browser's history, where they outlast a
 * reload and a visit to a pull request, and where a change of filter drops them.
 */
export function useTrail(): string[] {
  return useLocation({ select: ({ state }) => state.trail }) ?? [];
}

export function Pager({ shown, next }: { shown: number; next: string | undefined }): ReactNode {
  const trail = useTrail();
  const navigate = useNavigate();
  const turnTo = (cursors: string[]) => (): void =>
    void navigate({ to: ".", search: true, state: { trail: cursors } });
  const newer = trail.length > 0 ? turnTo(trail.slice(0, -1)) : undefined;
  const older = next ? turnTo([...trail, next]) : undefined;
  useShortcuts({ "[": newer, "]": older });
  if (!newer && !older) return null;

  const before = trail.length * PAGE_SIZE;
  return (
    <nav aria-label="Pages of findings" className="row spread">
      <span className="muted" role="status">
        {shown > 0 && `${formatCount(before + 1)} to ${formatCount(before + shown)}`}
      </span>
      <div className="row">
        {trail.length > 1 && (
          <Button variant="quiet" onPress={turnTo([])}>
            Newest
          </Button>
        )}
        <Button icon={<ChevronLeft />} repeats isDisabled={!newer} onPress={newer}>
          Newer <kbd aria-hidden>[</kbd>
        </Button>
        <Button repeats isDisabled={!older} onPress={older}>
          <kbd aria-hidden>]</kbd> Older <ChevronRight />
        </Button>
      </div>
    </nav>
  );
}

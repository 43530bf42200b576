import {
  BookOpen,
  ChartLine,
  GitPullRequest,
  Lightbulb,
  ListChecks,
  Settings,
  Wallet,
} from "lucide-react";

/** In the order of the navigation. Pressing `g` and then `key` goes there. */
export const DESTINATIONS = [
  { to: "/", label: "Reviews", key: "r", Icon: GitPullRequest, startsGroup: false },
  { to: "/findings", label: "Findings", key: "f", Icon: ListChecks, startsGroup: false },
  { to: "/guidance", label: "Guidance", key: "g", Icon: BookOpen, startsGroup: true },
  { to: "/learning", label: "Learning", key: "l", Icon: Lightbulb, startsGroup: false },
  { to: "/insights", label: "Insights", key: "i", Icon: ChartLine, startsGroup: true },
  { to: "/spend", label: "Spend", key: "p", Icon: Wallet, startsGroup: false },
  { to: "/settings", label: "Settings", key: ",", Icon: Settings, startsGroup: false },
] as const;

/** A record on a topic with the role `finding` or `alert`. See docs/topics.md. */

export type Severity = "error" | "warning" | "info";

export interface Finding {
  /** Its rule, or else its listener. */
  rule: string;
  severity: Severity;
  title: string;
  advice: string;
  settings: Setting[];
  place: FindingLocation;
  occurrences: number;
  timeAtStakeMs: number;
}

export interface Setting {
  key: string;
  current?: string | null;
  proposed: string;
  /** The application set it as it ran, which overrides `--conf`. */
  setInCode?: boolean;
}

export interface FindingLocation {
  queryId?: number;
  jobId?: number;
  stageId?: number;
  stageAttemptId?: number;
  executorId?: string;
  host?: string;
  operator?: string;
  callSite?: string;
  description?: string;
}

const RANK: Record<Severity, number> = { info: 1, warning: 2, error: 3 };

export function severityRank(finding: Finding): number {
  return RANK[finding.severity];
}

/** The gravest first, and then those with the most time at stake. */
export function byImportance(a: Finding, b: Finding): number {
  return severityRank(b) - severityRank(a) || b.timeAtStakeMs - a.timeAtStakeMs;
}

/** Only `severity` and `title` are needed. Any other field of the wrong type is left out. */
export function findingOf(row: unknown, listener = ""): Finding | null {
  const { severity, title, rule, advice, settings, occurrences, timeAtStakeMs, place } =
    fieldsOf(row);
  if (!isSeverity(severity) || typeof title !== "string") return null;
  const at = fieldsOf(place);
  return {
    severity,
    title,
    rule: text(rule) ?? listener,
    advice: text(advice) ?? "",
    settings: Array.isArray(settings) ? settings.flatMap((it) => settingOf(it) ?? []) : [],
    occurrences: number(occurrences) ?? 1,
    timeAtStakeMs: number(timeAtStakeMs) ?? 0,
    place: {
      queryId: number(at.queryId),
      jobId: number(at.jobId),
      stageId: number(at.stageId),
      stageAttemptId: number(at.stageAttemptId),
      executorId: text(at.executorId),
      host: text(at.host),
      operator: text(at.operator),
      callSite: text(at.callSite),
      description: text(at.description),
    },
  };
}

function settingOf(value: unknown): Setting | null {
  const { key, current, proposed, setInCode } = fieldsOf(value);
  if (typeof key !== "string" || typeof proposed !== "string") return null;
  return { key, proposed, current: text(current), setInCode: setInCode === true };
}

function isSeverity(value: unknown): value is Severity {
  return typeof value === "string" && Object.hasOwn(RANK, value);
}

function fieldsOf(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value !== null ? (value as Record<string, unknown>) : {};
}

const text = (value: unknown) => (typeof value === "string" ? value : undefined);
const number = (value: unknown) => (typeof value === "number" ? value : undefined);

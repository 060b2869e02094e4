import { duration, inUnit } from "../format.ts";
import type { ViewProps } from "../model.ts";
import { Section } from "../parts/section.tsx";
import type { Diagnosis, DoctorFinding, Time } from "../stock/doctor.ts";

/** The theme has this many colours for findings. Further rules share the last. */
const FINDING_COLOURS = 5;

interface Part {
  name: string;
  ms: number;
  colour: string;
}

/** Where the run's time went. */
export function TimeSpent({ application }: ViewProps) {
  const diagnosis = application.rows<Diagnosis>("doctor", "diagnosis").at(-1);
  if (!diagnosis?.time || diagnosis.durationMs <= 0) return null;
  const parts = partsOf(diagnosis.time, application.rows<DoctorFinding>("doctor", "finding"));
  const share = (ms: number) => inUnit(ms / diagnosis.durationMs, "share");
  const label = parts.map(({ name, ms }) => `${name} ${share(ms)}`).join(", ");
  return (
    <Section title="Where the time went" note={duration(diagnosis.durationMs)}>
      <div class="run-part">
        <div class="time-bar" role="img" aria-label={label}>
          {parts.map(({ name, ms, colour }) => (
            <div
              key={name}
              title={`${name}: ${duration(ms)}`}
              style={{ width: share(ms), background: colour }}
            />
          ))}
        </div>
        <ul class="time-legend">
          {parts.map(({ name, ms, colour }) => (
            <li key={name}>
              <span class="time-swatch" style={{ background: colour }} />
              {name} <strong>{duration(ms)}</strong> <span class="muted">{share(ms)}</span>
            </li>
          ))}
        </ul>
      </div>
    </Section>
  );
}

function partsOf(time: Time, findings: readonly DoctorFinding[]): Part[] {
  const byRule = new Map<string, number>();
  for (const { id, durationMs } of time.findings) {
    const rule = findings.find((it) => it.id === id)?.rule;
    const name = rule ? `Finding: ${rule}` : "Other findings";
    byRule.set(name, (byRule.get(name) ?? 0) + durationMs);
  }
  const colour = (rank: number) => `var(--finding-${Math.min(rank + 1, FINDING_COLOURS)})`;
  return [
    { name: "Useful work", ms: time.workMs, colour: "var(--ok)" },
    { name: "Waiting for executors", ms: time.waitingForExecutorsMs, colour: "var(--text-muted)" },
    { name: "Driver", ms: time.driverMs, colour: "var(--accent)" },
    { name: "Idle slots", ms: time.idleSlotsMs, colour: "var(--bar)" },
    ...[...byRule]
      .sort(([, a], [, b]) => b - a)
      .map(([name, ms], rank) => ({ name, ms, colour: colour(rank) })),
  ].filter(({ ms }) => ms > 0);
}

import { bytes, count, duration } from "../format.ts";
import type { ViewProps } from "../model.ts";
import { Section } from "../parts/section.tsx";
import { type Column, DataTable, figure } from "../parts/table.tsx";
import type { Sizing, WhatIf } from "../stock/doctor.ts";
import { Curve } from "./curve.tsx";

/** The cores and the memory that the run needed. */
export function RunSizing({ application, route }: ViewProps) {
  const sizing = application.rows<Sizing>("doctor", "sizing").at(-1);
  if (!sizing) return null;
  const memory = memorySentence(sizing);
  const hasCurve = sizing.whatIf.length > 0;
  if (!hasCurve && !memory) return null;
  return (
    <Section title="Sizing" note={hasCurve && "estimated for other numbers of cores"}>
      {hasCurve && (
        <div class="sizing">
          <Curve points={sizing.whatIf} actual={sizing.cores} />
          <DataTable
            name="sizing"
            label="Sizing"
            route={route}
            rows={sizing.whatIf}
            columns={columnsOf(sizing)}
            selected={({ cores }) => cores === sizing.cores}
          />
        </div>
      )}
      {memory && <p class="run-part">{memory}</p>}
    </Section>
  );
}

function columnsOf({ cores, neededCores }: Sizing): Column<WhatIf>[] {
  const marks = (it: WhatIf) => [
    it.cores === cores && "this run",
    it.cores === neededCores && "needed",
  ];
  return [
    figure("cores", "Cores", count, (it) => it.cores),
    figure("time", "Time", duration, (it) => it.durationMs),
    figure("cost", "Core time (cost)", duration, (it) => it.coreMs),
    { id: "note", title: "Note", value: (it) => marks(it).filter(Boolean).join(", ") },
  ];
}

function memorySentence(sizing: Sizing): string | null {
  const { memoryBytes: heap, peakHeapBytes: peak, neededMemoryBytes: needed } = sizing;
  if (needed == null) return sizing.memoryNote;
  const verdict = heap != null && needed >= heap ? "keep that size" : `${bytes(needed)} would do`;
  if (peak != null) {
    return `The heap peaked at ${bytes(peak)}${heap == null ? "" : ` of ${bytes(heap)}`}; ${verdict}.`;
  }
  const size = heap == null ? "The heap's size is not known" : `The heap was ${bytes(heap)}`;
  return `${size}; ${verdict}.`;
}

import { count, duration } from "../format.ts";
import type { WhatIf } from "../stock/doctor.ts";

const [WIDTH, HEIGHT] = [600, 240];
const PLOT = { left: 90, right: 510, top: 34, bottom: 200 };

/** Each has its own scale from zero, on its own side. */
const SERIES = [
  { field: "durationMs", name: "Time", look: "time", labelX: PLOT.left - 10, anchor: "end" },
  { field: "coreMs", name: "Core time", look: "cost", labelX: PLOT.right + 10, anchor: "start" },
] as const;

/** Time and core time against cores, on a logarithmic scale as the points are multiples. */
export function Curve({ points, actual }: { points: readonly WhatIf[]; actual: number | null }) {
  const log = (cores: number) => Math.log2(Math.max(cores, 1));
  const logs = points.map((it) => log(it.cores));
  const [least, most] = [Math.min(...logs), Math.max(...logs)];
  const x = (cores: number) =>
    PLOT.left + ((PLOT.right - PLOT.left) * (log(cores) - least)) / (most - least || 1);
  const y = (share: number) => PLOT.bottom - (PLOT.bottom - PLOT.top) * share;

  return (
    <svg
      class="curve"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label="Time and core time against cores. The table has the figures."
    >
      {[0, 0.5, 1].map((share) => (
        <path key={share} class="curve-grid" d={`M${PLOT.left} ${y(share)}H${PLOT.right}`} />
      ))}
      {points.map(({ cores }) => (
        <text key={cores} x={x(cores)} y={PLOT.bottom + 16} text-anchor="middle">
          {count(cores)}
        </text>
      ))}
      <text x={WIDTH / 2} y={HEIGHT - 6} text-anchor="middle">
        Cores
      </text>
      {actual != null && (
        <>
          <path class="curve-actual" d={`M${x(actual)} ${PLOT.top - 12}V${PLOT.bottom}`} />
          <text x={x(actual)} y={PLOT.top - 18} text-anchor="middle">
            this run
          </text>
        </>
      )}
      {SERIES.map(({ field, name, look, labelX, anchor }) => {
        const top = Math.max(1, ...points.map((it) => it[field]));
        const places = points.map((it) => [x(it.cores), y(it[field] / top)]);
        return (
          <g key={field} class={`curve-${look}`} text-anchor={anchor}>
            <text x={labelX} y={PLOT.top - 18} font-weight="600">
              {name}
            </text>
            {[0, 0.5, 1].map((share) => (
              <text key={share} x={labelX} y={y(share) + 4}>
                {share ? duration(top * share) : 0}
              </text>
            ))}
            <polyline points={places.join(" ")} />
            {places.map(([cx, cy]) => (
              <circle key={cx} cx={cx} cy={cy} r={3} />
            ))}
          </g>
        );
      })}
    </svg>
  );
}

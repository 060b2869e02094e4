import { useRef, useState } from "preact/hooks";
import type { Setting } from "../finding.ts";
import type { ViewProps } from "../model.ts";
import { Section } from "../parts/section.tsx";
import type { Diagnosis } from "../stock/doctor.ts";

const assignment = ({ key, proposed }: Setting) => `${key}=${proposed}`;

export function SettingLine({ setting }: { setting: Setting }) {
  const { current, setInCode } = setting;
  const notes = [current != null && `now ${current}`, setInCode && "set in the code"];
  const note = notes.filter(Boolean).join(", ");
  return (
    <p>
      Set <code>{assignment(setting)}</code> {note && <span class="muted">({note})</span>}
    </p>
  );
}

/** The settings for the whole run, to paste into `spark-submit`. */
export function Settings({ application }: ViewProps) {
  const block = useRef<HTMLPreElement>(null);
  const [outcome, setOutcome] = useState("");
  const settings = application.rows<Diagnosis>("doctor", "diagnosis").at(-1)?.settings ?? [];
  if (settings.length === 0) return null;
  const inCode = settings.filter((it) => it.setInCode);
  const flags = settings
    .filter((it) => !it.setInCode)
    .map((it) => `--conf ${shellWord(assignment(it))}`)
    .join(" \\\n");

  async function copy() {
    try {
      await navigator.clipboard.writeText(flags);
      setOutcome("Copied");
    } catch {
      // A page that is served over plain HTTP has no clipboard.
      if (block.current) getSelection()?.selectAllChildren(block.current);
      setOutcome("Selected: copy it with the keyboard");
    }
  }

  const tools = flags && (
    <>
      <span class="muted" aria-live="polite">
        {outcome}
      </span>
      <button type="button" onClick={copy}>
        Copy
      </button>
    </>
  );
  return (
    <Section title="Settings" note="for the next run" tools={tools}>
      <div class="run-part">
        {inCode.length > 0 && (
          <p>
            Change in the code, which overrides <code>--conf</code>:{" "}
            <code>{inCode.map(assignment).join(", ")}</code>
          </p>
        )}
        {flags && <pre ref={block}>{flags}</pre>}
      </div>
    </Section>
  );
}

/** Quotes what a shell would split or run. */
function shellWord(text: string): string {
  return /^[\w+=.,:/@%-]*$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

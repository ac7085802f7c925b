// What the host says where there is no result. The solution shares its process, and so could have written it.

import { clip, listed } from '../../model/text.ts';
import type { Complaint } from '../../runtime/call/give-up.ts';
import type { Runtime } from '../program.ts';
import { type Caller, codeOf, type Source, textOf } from '../source.ts';

const MOST_NAMED = 10;
const NAME = /[\p{L}_$][\p{L}\d_$]{0,99}/gu;
/** Node's report of a crash starts with a place, and then quotes that line, which may be the driver's. */
const OWN_REPORT = /^(tiltyard: \{.*|.*(driver\.cjs|\.start\.cjs|<anonymous_script>):\d+)$/;

function complaintIn(stderr: string): Partial<Record<keyof Complaint, unknown>> | undefined {
  try {
    return JSON.parse(/^tiltyard: (\{.*)\n$(?!.)/m.exec(stderr)?.[1] ?? '');
  } catch {
    return undefined;
  }
}

const namesIn = (source: Source): string[] => codeOf(source).flatMap((file) => textOf(file).match(NAME) ?? []);

/** This may become a compile error, which students read. So it holds only names from the code, and none from a case. */
function lackMessage(lacks: unknown, offers: unknown, source: Source, caller: Caller): string | undefined {
  if (!('name' in caller ? [caller.name] : ['default', ...namesIn(caller.driver)]).includes(lacks as string))
    return undefined;
  const names = [...new Set(namesIn(source))].filter((name) => Array.isArray(offers) && offers.includes(name));
  const wanted = lacks === 'default' ? 'default export' : `function or class named ${lacks}`;
  return `The solution has no ${wanted}. Those that it exports or declares: ${listed(names, MOST_NAMED) || 'none'}.`;
}

export function withComplaints(runtime: Runtime, caller: Caller): Runtime {
  return {
    ...runtime,
    crashIn(ending, program) {
      const { message, lacks, offers } = complaintIn(ending.stderr) ?? {};
      const lack = lackMessage(lacks, offers, program.source, caller);
      if (lack) return { message: lack, lacksModule: true };
      return typeof message === 'string' ? { message: clip(message, 300) } : runtime.crashIn(ending, program);
    },
    crashReport: new RegExp(`${OWN_REPORT.source}|${runtime.crashReport?.source}`, 'm'),
  };
}

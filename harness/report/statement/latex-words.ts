// What LaTeX's commands mean, for those that problem statements use.
import type { ContainerTag } from './prose.ts';

const each = <T>(names: string, value: T): [string, T][] => names.split(' ').map((name) => [name, value]);

/** Their last argument goes in this element. */
export const WRAPPERS = new Map<string, ContainerTag>([
  ...each<ContainerTag>('problemname', 'h1'),
  ...each<ContainerTag>('section', 'h2'),
  ...each<ContainerTag>('subsection subsubsection paragraph', 'h3'),
  ...each<ContainerTag>('textbf', 'strong'),
  ...each<ContainerTag>('emph textit textsl', 'em'),
  ...each<ContainerTag>('texttt t', 'code'),
  ...each<ContainerTag>('underline', 'u'),
  ...each<ContainerTag>('sout', 'del'),
  ...each<ContainerTag>('textsuperscript', 'sup'),
  ...each<ContainerTag>('textsubscript', 'sub'),
  ...each<ContainerTag>('caption', 'p'),
]);

/** The rest of their group goes in this element. */
export const SWITCHES = new Map<string, ContainerTag>([
  ...each<ContainerTag>('bf bfseries', 'strong'),
  ...each<ContainerTag>('it em itshape sl', 'em'),
  ...each<ContainerTag>('tt ttfamily', 'code'),
]);

/** Only their last argument is shown. */
export const TRANSPARENT = 'text textrm textsf textsc textnormal textcolor mbox fbox centerline multicolumn'.split(' ');

export const TEXTS = new Map<string, string>([
  ...[...'%$&#_{}'].map((sign): [string, string] => [sign, sign]),
  ...[' ', '\n', ';', 'quad', 'qquad'].map((name): [string, string] => [name, ' ']),
  ...Object.entries({ ',': '\u202f', ldots: '…', dots: '…', textbackslash: '\\', textasciitilde: '~', textbar: '|' }),
  ...Object.entries({ textasciicircum: '^', textless: '<', textgreater: '>', textunderscore: '_', textdegree: '°' }),
  ...Object.entries({ ss: 'ß', o: 'ø', O: 'Ø', aa: 'å', AA: 'Å', ae: 'æ', AE: 'Æ', l: 'ł', L: 'Ł', i: 'i', dh: 'ð' }),
  ...Object.entries({ th: 'þ', LaTeX: 'LaTeX', TeX: 'TeX', euro: '€', pounds: '£', copyright: '©', S: '§' }),
  // Layout, which a page does for itself.
  ...each('noindent indent centering raggedright hfill vfill vspace hspace smallskip medskip bigskip newpage', ''),
  ...each('clearpage pagebreak nopagebreak hline cline toprule midrule bottomrule label color phantom setlength', ''),
  ...each('tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge rm sf sc normalfont', ''),
  ...each('nextsample remainingsamples usepackage documentclass xspace - / @ !', ''),
]);

export const ACCENTS = new Map(
  Object.entries({
    '`': '\u0300',
    "'": '\u0301',
    '^': '\u0302',
    '~': '\u0303',
    '=': '\u0304',
    u: '\u0306',
    '.': '\u0307',
    '"': '\u0308',
    r: '\u030a',
    H: '\u030b',
    v: '\u030c',
    c: '\u0327',
    k: '\u0328',
  }),
);

export const LIGATURES: Record<string, string> = {
  '---': '—',
  '--': '–',
  '<<': '«',
  '>>': '»',
  '``': '“',
  "''": '”',
  '`': '‘',
  "'": '’',
};

export const LISTS = new Map<string, ContainerTag>([
  ...each<ContainerTag>('itemize description', 'ul'),
  ...each<ContainerTag>('enumerate', 'ol'),
]);

/** Environments that only place their content, which a page does for itself. */
export const LAYOUTS = (
  'document problem center flushleft flushright figure figure* wrapfigure table table* minipage multicols samepage ' +
  'small footnotesize example'
).split(' ');

/** Environments whose content the parser keeps as it was typed. */
export const LISTINGS = ['lstlisting', 'minted'];

/** Environments that are a section of that name. */
export const SECTIONS = ['Input', 'Output', 'Interaction'];

/** The headings of Polygon's olymp.sty. Samples are shown after the statement, so theirs is empty. */
export const HEADINGS = new Map(
  Object.entries({
    InputFile: 'Input',
    OutputFile: 'Output',
    Interaction: 'Interaction',
    Scoring: 'Scoring',
    Note: 'Note',
    Notes: 'Notes',
    Explanation: 'Explanation',
    Example: '',
    Examples: '',
  }),
);

const signed = (names: string[], signature: string): [string, { signature: string }][] =>
  names.map((name) => [name, { signature }]);

/** The arguments of what the parser does not know. */
export const SIGNATURES = {
  macros: Object.fromEntries([
    ...signed(['problemname', 'sout', 'textsuperscript', 'textsubscript', 'centerline', 'cline', 'text', 't'], 'm'),
    ...signed([...ACCENTS.keys(), 'url', 'textsc', 'mbox', 'fbox', 'phantom'], 'm'),
    ...signed(['illustration', 'multicolumn'], 'm m m'),
    ...signed(['href', 'exmp', 'exmpfile'], 'm m'),
  ]),
  environments: Object.fromEntries([
    ...signed(['wrapfigure'], 'o m o m'),
    ...signed(['problem'], 'm m m m m'),
    ...signed(['tabularx'], 'm o m'),
  ]),
};

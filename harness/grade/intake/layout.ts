export type Platform = 'canvas' | 'moodle' | 'blackboard' | 'gradescope';

export const PLATFORM_NAMES: Record<Platform, string> = {
  canvas: 'Canvas',
  moodle: 'Moodle',
  blackboard: 'Blackboard',
  gradescope: 'Gradescope',
};

/** `plain` has one student for each item at the top. `wrapped` is the same inside one folder or zip. */
export const LAYOUTS = ['plain', 'wrapped', 'canvas', 'moodle', 'blackboard', 'gradescope'] as const;
export type Layout = (typeof LAYOUTS)[number];

/** Whether names may be read as this platform's. */
export const allows = (layout: Layout | undefined, platform: Platform): boolean => (layout ?? platform) === platform;

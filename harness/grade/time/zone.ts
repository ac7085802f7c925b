import type { DateTime } from 'luxon';
import { luxon } from './luxon.ts';
import type { WrittenTime } from './read-time.ts';

/**
 * Why a name cannot be trusted to mean the zone that its writer has in mind. Node takes BST for Bangladesh, IST for
 * India, and EST and GMT for clocks with no summer time.
 */
export function faultOfZone(name: string): string | undefined {
  if (!luxon().IANAZone.isValidZone(name)) return 'is not a time zone';
  if (/^(?!utc$)[a-z]{3}$/i.test(name))
    return 'is an abbreviation, which does not say for certain whose clock is meant';
  return /^etc\/gmt[+-][1-9]/i.test(name) ? 'has its sign the other way round than an offset does' : undefined;
}

/** A named zone, with its summer time, or a fixed offset. */
export class Zone {
  readonly name: string;
  /** An `offset` says nothing of summer time. A machine on UTC, as a server is, says nothing of its user: `unset`. */
  readonly kind: 'named' | 'offset' | 'unset';

  private constructor(name: string, kind: Zone['kind']) {
    this.name = name;
    this.kind = kind;
  }

  static fixed(minutes: number): Zone {
    const offset = luxon().FixedOffsetZone.instance(minutes).formatOffset(0, 'short');
    return new Zone(minutes === 0 ? 'UTC' : `UTC${offset}`, 'offset');
  }

  /** With no name, this machine's. */
  static named(name?: string): Zone {
    if (name !== undefined) return new Zone(name, 'named');
    const { timeZone = 'UTC' } = new Intl.DateTimeFormat().resolvedOptions();
    return ['UTC', 'Etc/Unknown'].includes(timeZone) ? new Zone('UTC', 'unset') : new Zone(timeZone, 'named');
  }

  #at(instant: number): DateTime {
    return luxon().DateTime.fromMillis(instant, { zone: this.name });
  }

  /** Where a reading could mean several instants, as a bare date can, the student gets the kindest. */
  instantOf({ clockMs, offset, hasClock }: WrittenTime, role: 'due' | 'submitted'): number {
    const written = luxon().DateTime.fromMillis(clockMs, { zone: 'utc' });
    const clock = !hasClock && role === 'due' ? written.endOf('day').startOf('second') : written;
    const time = clock.setZone(offset === undefined ? this.name : Zone.fixed(offset).name, { keepLocalTime: true });
    // A reading that the clocks pass twice has two offsets. One that they skip has been moved on, by this much.
    const skipped = clockOf(time).toMillis() - clock.toMillis();
    const instants = [...time.getPossibleOffsets().map(Number), time.toMillis() - skipped];
    return role === 'due' ? Math.max(...instants) : Math.min(...instants);
  }

  /** The named zones whose clocks agree with this one's at that instant. */
  alikeAt(instant: number): Zone[] {
    const { offset } = this.#at(instant);
    const zones = Intl.supportedValuesOf('timeZone').map((name) => Zone.named(name));
    return zones.filter((zone) => zone.#at(instant).offset === offset);
  }

  /** How many days have begun between the two. A day ends when the clock reads as at `from`, so it may have 23 or 25 hours. */
  daysBegun(from: number, to: number): number {
    const start = clockOf(this.#at(from));
    const endOfDay = (days: number): number =>
      this.instantOf({ clockMs: start.plus({ days }).toMillis(), hasClock: true }, 'due');
    let days = Math.max(
      1,
      Math.ceil(
        luxon()
          .Duration.fromMillis(to - from)
          .as('days'),
      ) - 1,
    );
    while (endOfDay(days) < to) days++;
    return days;
  }

  /** In ISO 8601, on this zone's clock. */
  show(instant: number): string {
    const time = this.#at(instant).startOf('second');
    return time.toISO({ suppressMilliseconds: true, includeOffset: false }) + time.zone.formatOffset(instant, 'short');
  }
}

/** The reading of its clock, as if that were UTC. */
function clockOf(time: DateTime): DateTime {
  return time.setZone('utc', { keepLocalTime: true });
}

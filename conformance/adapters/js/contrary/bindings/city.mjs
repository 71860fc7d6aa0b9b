import { address, locate } from "../city/addresses.mjs";
import { anyPositionOf, exists, face, positionOf, station } from "../city/blocks.mjs";
import { City } from "../city/city.mjs";
import { levelsOf } from "../city/levels.mjs";
import { cross, move } from "../city/pavements.mjs";
import { placeOf } from "../city/places.mjs";
import { plan } from "../city/planner.mjs";
import { ridesFrom, rideTime } from "../city/rides.mjs";
import { arrival, LINKS } from "../city/stations.mjs";
import { Traveller } from "../city/traveller.mjs";
import { objectOf, oneOf, seedOf, whole } from "../common/refusal.mjs";
import { districtOf } from "../district/links.mjs";

/** @import { Place } from "../city/places.mjs" */
/** @import { Choices } from "../common/choices.mjs" */
/** @import { Ops } from "./index.mjs" */

/** @type {(given: any, choices: Choices) => Traveller} */
export function open(given, choices) {
  const city = new City(seedOf(given.seed), whole(given.size ?? 100, "size", 2, 100), choices); // [city.size]
  return new Traveller(city, {
    at: given.at == null ? city.sites.start : placeOf(city.size, given.at),
    levels: levelsOf(given.levels),
    purse: whole(given.purse ?? 0, "the purse", 0, choices.limit(1000000)),
  });
}

/** @type {(city: City, target: unknown) => Place} */
function destinationOf(city, target) {
  if (Array.isArray(target)) return placeOf(city.size, target);
  const { office, wildcard } = objectOf(target, "a destination");
  const { offices, wildcards } = city.sites;
  if (office != null) return offices[whole(office, "the office", 0, offices.length - 1)].at;
  return wildcards[whole(wildcard, "the Wildcard", 0, wildcards.length - 1)];
}

/** @type {Ops<Traveller>} */
export const ops = {
  face: (_, building) => face(whole(building, "the building", 0, 99)),
  exists: ({ city }, position) => exists(city.size, anyPositionOf(position)),
  move: ({ city: { size } }, from, direction, amount) => move(size, positionOf(size, from), direction, amount),
  cross: ({ city: { size } }, from, direction) => cross(size, positionOf(size, from), direction),
  streets: ({ city }) => city.streets,
  address: ({ city }, position) => address(city, positionOf(city.size, position)),
  locate: ({ city }, text) => locate(city, text),
  building: ({ city }, position) => city.building(positionOf(city.size, position)),
  citySeed: ({ city }, lat, lon) => city.seedFor(districtOf(lat, lon)),
  station: ({ city }, x, y) => station(city.size, whole(x, "x"), whole(y, "y")),
  arrival: ({ city }, link) => arrival(city.size, oneOf(link, "the link", LINKS)),
  rides({ city }, from, levels) {
    const rides = ridesFrom(city.size, placeOf(city.size, from), levelsOf(levels));
    return city.choices.ordered("rides", rides, city.random("rides", ...from)); // Open in [city.rides.all]: the order.
  },
  rideTime: ({ city: { size } }, from, by, to, levels) => rideTime(size, placeOf(size, from), by, placeOf(size, to), levelsOf(levels)),
  plan: ({ city }, from, to, levels) => plan(city, placeOf(city.size, from), placeOf(city.size, to), levelsOf(levels)),
  start: ({ city }) => city.sites.start,
  offices: ({ city }) => city.sites.offices,
  wildcards: ({ city }) => city.sites.wildcards,
  traveller: ({ at, clock, purse, levels }) => ({ at, clock, purse, levels }),
  walk: (traveller, direction, amount) => traveller.walk(direction, amount),
  ride: (traveller, by, to) => traveller.ride(by, placeOf(traveller.city.size, to)),
  travel: (traveller, target) => traveller.travel(destinationOf(traveller.city, target)),
  depart: (traveller, link, seed) => traveller.depart(oneOf(link, "the link", LINKS), seedOf(seed)),
  collect: (traveller) => traveller.collect(),
  buy: (traveller) => traveller.buy(),
};

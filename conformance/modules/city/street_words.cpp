#include <sstream>

#include "conformance/modules/city/streets.hpp"

namespace tycho::conformance::city_judges {
namespace {

// As spec/city-streets.md has them.
constexpr const char* horizontal_words =
    "Acacia Acorn Alder Almond Apple Apricot Aspen Bamboo Banyan Barley Beech Birch Blossom Bracken Bramble Briar "
    "Buckthorn Cactus Cedar Cherry Chestnut Cinnamon Clover Cornflower Cowslip Cypress Damson Dogwood Ebony Elder Elm "
    "Fennel Fern Fig Fir Flax Foxglove Ginger Gorse Hawthorn Hazelnut Hemlock Hickory Honeysuckle Hornbeam Juniper "
    "Larch Lavender Lemon Lichen Lilac Lime Linden Lotus Magnolia Mahogany Mango Mangrove Maple Marigold Millet Mint "
    "Mistletoe Moss Mulberry Nettle Nutmeg Oak Oleander Orchid Palm Papyrus Peach Pear Pecan Pepper Pine Plum Poplar "
    "Primrose Quince Redwood Rush Saffron Sandalwood Sedge Sequoia Sorrel Spruce Sycamore Tamarind Teak Thistle Thyme "
    "Tulip Vine Walnut Willow Yarrow Yew ";
constexpr const char* vertical_words =
    "Abbey Anchor Anvil Aqueduct Arcade Archway Barrel Bastion Bazaar Beacon Belfry Bellows Bridge Canal Canyon "
    "Capstan Castle Causeway Cellar Chapel Chimney Cinder Cistern Citadel Cloister Cobalt Comet Compass Copper Crater "
    "Crescent Delta Dock Dune Dynamo Eclipse Ember Estuary Ferry Fjord Flint Forge Foundry Fountain Furnace Gantry "
    "Garnet Geyser Glacier Granary Granite Harbour Hearth Horizon Ingot Island Jetty Keel Kiln Lagoon Lantern "
    "Lighthouse Loom Marble Market Meadow Meridian Mesa Meteor Mill Nebula Obelisk Orbit Orchard Pendulum Pier Piston "
    "Plateau Prism Pulley Quarry Quartz Rampart Reef Reservoir Rudder Sextant Slate Spindle Spire Summit Sundial "
    "Tannery Tundra Turbine Viaduct Volcano Wharf Windmill Zenith ";

std::vector<std::string> names_of(const char* words, const char* suffix) {
  std::vector<std::string> names;
  std::istringstream text(words);
  for (std::string word; text >> word;) names.push_back(word + suffix);
  return names;
}

}  // namespace

const std::vector<std::string>& street_names(Way way) {
  static const std::array lists{names_of(horizontal_words, " Street"), names_of(vertical_words, " Avenue")};
  return lists[way];
}

}  // namespace tycho::conformance::city_judges

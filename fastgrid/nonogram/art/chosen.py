"""The icons of Font Awesome Free that make good puzzles, by theme. The choice and titles are model-labelled.

An entry is an icon's name, then perhaps a colon and its title. A plus marks one that can be made out
on a very small grid, and a star one that needs a large one. Any change here changes every seed's stream,
and so needs a new generator version.
"""

THEMES = {
    "animals": """
        bug:Beetle, bugs*:Two bugs, cat+, cow*, crow+, democrat*:Donkey, dog+, dove*, dragon*, feather,
        fish-fins+:Fish, frog, hippo*, horse+, horse-head:Horse's head, kiwi-bird*:Kiwi, locust*, mosquito*,
        paw:Paw print, republican*:Elephant, shrimp*, spider, worm, bone+
    """,
    "buildings": """
        archway+, bridge*, bridge-water*:Bridge over a river, building+:Office block,
        building-columns+:Greek temple, building-flag*:Embassy, church, city, dungeon*:Dungeon gate,
        gopuram*:Temple tower, hospital*, hotel*, house+, house-chimney-window:Cottage,
        house-crack*:Cracked house, house-fire*:House on fire, igloo*, house-flag*:Clubhouse,
        industry:Factory, kaaba*, landmark-dome:Capitol, landmark-flag*:Town hall, monument*, mosque*,
        oil-well*, place-of-worship*:Chapel, school*, shop*, store*:Market stall, synagogue*, torii-gate+,
        tower-cell:Radio mast, tower-observation*:Watchtower, tree-city*:City park, vihara*:Pagoda, warehouse,
        mountain-city*:Mountain town, elevator*:Lift, stairs*, solar-panel*, sign-hanging*:Hanging sign,
        signs-post+:Signpost
    """,
    "clothes": """
        bag-shopping+:Handbag, briefcase+, crown+, gem:Diamond, glasses+, graduation-cap,
        hat-cowboy:Cowboy hat, hat-wizard:Wizard's hat, helmet-safety*:Hard hat, mask+, mitten, ring*,
        shirt+:T-shirt, shoe-prints*:Footprints, socks, umbrella+, vest*:Waistcoat, wallet, ribbon+,
        user-tie:Man in a tie
    """,
    "faces": """
        face-angry:Angry face, face-dizzy*:Dizzy face, face-flushed*:Startled face, face-frown:Sad face,
        face-grimace*:Grimace, face-grin+:Grin, face-grin-hearts*:Face in love, face-grin-stars*:Starry eyes,
        face-grin-tears*:Tears of joy, face-grin-tongue*:Tongue out, face-kiss*:Kiss,
        face-laugh-beam:Laughing face, face-meh:Straight face, face-rolling-eyes*:Rolling eyes,
        face-sad-cry*:Crying face, face-smile:Smile, face-smile-wink*:Wink, face-surprise:Surprised face,
        face-tired*:Tired face, face-grin-beam-sweat*:Nervous laugh, face-kiss-wink-heart*:Blowing a kiss,
        head-side-cough*:Cough, head-side-mask*:Masked face
    """,
    "food": """
        apple-whole+:Apple, bacon*, beer-mug-empty+:Beer mug, bottle-water:Bottle of water,
        bowl-food*:Bowl of food, bowl-rice:Bowl of rice, bread-slice:Slice of bread, burger+,
        cake-candles:Birthday cake, candy-cane, carrot, champagne-glasses*:Two glasses of champagne, cheese*,
        cookie-bite:Cookie, drumstick-bite*:Drumstick, egg*, glass-water:Glass of water, ice-cream+, jar,
        lemon, martini-glass+:Martini, martini-glass-citrus*:Cocktail with lemon, mug-hot+:Hot drink,
        mug-saucer+:Cup and saucer, pepper-hot*:Chilli pepper, pizza-slice:Slice of pizza,
        stroopwafel*:Waffle, utensils+:Knife and fork, spoon+, whiskey-glass*:Tumbler, wine-bottle,
        wine-glass+, wheat-awn*:Ear of wheat, blender*, mortar-pestle:Mortar and pestle,
        bell-concierge:Service bell, bottle-droplet*:Bottle of oil
    """,
    "hands": """
        hand+, hand-fist:Fist, hand-holding-heart:Heart in hand, hand-holding-droplet*:Catching a drop,
        hand-peace:Victory sign, hand-point-right*:Pointing hand, hand-pointer:Raised finger,
        hand-scissors*:Two fingers, hand-spock*:Vulcan salute, hands-clapping*:Applause,
        hands-holding:Cupped hands, hands-praying:Praying hands, handshake*, hands-bubbles*:Washing hands,
        thumbs-up+, thumbs-down, fingerprint*, hamsa*, hand-holding*:Open palm
    """,
    "health": """
        bandage*:Plaster, bacterium*, brain*, capsules*, crutch*, dna*:DNA, ear-listen*:Ear, eye,
        eye-dropper:Pipette, heart, heart-crack:Broken heart, heart-pulse:Heartbeat, lungs,
        mask-face*:Face mask, pills*, prescription-bottle-medical:Medicine bottle, skull+,
        staff-snake*:Snake and staff, stethoscope, suitcase-medical*:First-aid kit, syringe,
        teeth-open*:Teeth, thermometer*:Fever thermometer, tooth+, virus, weight-scale*:Bathroom scales,
        wheelchair+, x-ray*:X-ray, bed-pulse*:Hospital bed, house-medical:Clinic, book-medical*:Medical book
    """,
    "home": """
        baby-carriage:Pram, basket-shopping:Basket, bath+, bed+, bell+, box-archive:Storage box,
        box-tissue*:Box of tissues, boxes-stacked*:Stack of boxes, broom, bucket, chair+, clock+, couch:Sofa,
        door-closed:Door, door-open:Open door, fan, faucet-drip:Dripping tap, fire-extinguisher, gift+,
        gifts*:Pile of presents, hourglass-half+:Hourglass, jug-detergent*:Jug of detergent, key+,
        lightbulb:Light bulb, lock+:Padlock, lock-open+:Open padlock, menorah, piggy-bank, plug+,
        pump-soap:Soap dispenser, shower*, sink, soap*:Bar of soap, spray-can, toilet*, toilet-paper*,
        trash-can+:Dustbin, image:Framed picture, cart-shopping+:Shopping trolley, tag:Price tag,
        hot-tub-person*:Hot tub
    """,
    "machines": """
        battery-half:Battery, calculator+, camera+, car-battery*, cash-register*, compact-disc,
        computer*:Desktop computer, computer-mouse, desktop+:Monitor, fax*:Fax machine, floppy-disk+, gamepad,
        gauge-high*:Speedometer, gear:Cog, gears*:Two cogs, headphones+, headset, keyboard, laptop+,
        memory*:Memory module, microchip, microphone+, mobile-retro:Mobile phone, mobile-screen+:Smartphone,
        phone+:Telephone receiver, print:Printer, radio+, robot, sd-card*:Memory card, server*,
        sim-card*:SIM card, tablet-screen-button*:Tablet, tv:Television, video:Film camera,
        volume-high:Loudspeaker, vr-cardboard*:Goggles, walkie-talkie*:Walkie-talkie, bullhorn:Megaphone,
        vault*:Safe, stopwatch
    """,
    "nature": """
        clover*:Four-leaf clover, cloud, cloud-bolt*:Thunderstorm, cloud-moon*:Cloudy night,
        cloud-showers-heavy+:Rain, cloud-sun*:Sun behind a cloud, cloud-sun-rain*:Sun and showers,
        bolt+:Lightning, droplet:Drop of water, earth-americas:The Americas, earth-africa*:Africa, fire,
        hurricane*, icicles*, leaf, moon+:Crescent moon, mountain, mountain-sun:Sun over the hills,
        plant-wilt*:Wilting plant, rainbow, seedling+, smog*:Fog, snowflake, snowman, spa*:Lotus, star+, sun,
        temperature-half:Thermometer, tornado, tree+:Fir tree, volcano*, water*:Waves, wind, explosion*,
        fire-flame-simple*:Candle flame
    """,
    "office": """
        address-book*, book, book-open:Open book, book-atlas*:Atlas, book-bible+:Bible,
        calendar-days:Calendar, chalkboard*:Blackboard, clipboard-list:Clipboard, coins*,
        comment-dots:Speech bubble, comments*:Conversation, credit-card, envelope+,
        envelope-open-text*:Letter, eraser*, file-lines:Document, folder-open:Folder, highlighter*,
        id-card*:Identity card, inbox*:In-tray, money-bill-1-wave*:Banknote, money-check-dollar*:Cheque,
        newspaper*, note-sticky*:Sticky note, paperclip, pen-clip*:Ballpoint pen, pen-nib,
        pen-fancy*:Fountain pen, pencil, receipt*, sack-dollar:Bag of money, scale-balanced+:Scales, scroll*,
        stamp:Rubber stamp, stapler*, tape*, thumbtack:Drawing pin, gavel, check-to-slot*:Ballot box,
        pen-ruler*:Pen and ruler, handcuffs*
    """,
    "pastimes": """
        bomb, book-skull*:Book of spells, chess*:Chess pieces, chess-bishop*, chess-board*:Chessboard,
        chess-king+, chess-knight, chess-pawn*, chess-queen, chess-rook+, clapperboard, cube,
        cubes*:Building blocks, dice*:Pair of dice, dice-five+:Die, dice-d20*:Twenty-sided die, drum*,
        film+:Strip of film, ghost, guitar, masks-theater*:Theatre masks, music+:Musical notes, paintbrush,
        palette, paper-plane, puzzle-piece:Jigsaw piece, record-vinyl*:Record, shield-halved+:Shield,
        skull-crossbones+:Skull and crossbones, ticket*, wand-sparkles:Magic wand, images*:Photographs
    """,
    "people": """
        baby*, child-reaching:Child, children*, people-carry-box*:Moving house, people-group*:Crowd,
        person+:Man, person-dress:Woman, person-breastfeeding*:Mother and baby, person-cane:Man with a cane,
        person-chalkboard*:Teacher, person-digging*:Digging, person-falling*:Slipping,
        person-praying:Kneeling, person-pregnant*:Expectant mother, person-walking+:Walker,
        person-walking-luggage*:Traveller, book-open-reader:Reader, user+:Portrait, user-astronaut*:Astronaut,
        user-doctor*:Doctor, user-graduate*:Graduate, user-ninja*:Ninja, user-nurse*:Nurse, user-secret*:Spy,
        user-injured*:Patient, restroom*:Man and woman, person-shelter*:Taking shelter,
        user-group*:Two friends
    """,
    "science": """
        atom*, binoculars, flask+, flask-vial*:Chemistry set, globe, magnet+, magnifying-glass+, meteor,
        microscope, rocket, satellite*, satellite-dish, shuttle-space*:Space shuttle, vial:Test tube,
        vials*:Rack of test tubes, compass-drafting:Pair of compasses, filter+:Funnel, weight-hanging*:Weight,
        bacteria*:Germs
    """,
    "sport": """
        award:Rosette, baseball*, baseball-bat-ball:Bat and ball, basketball*, bowling-ball*, bullseye:Target,
        dumbbell+, flag+, flag-checkered*:Chequered flag, football*:American football, futbol:Football,
        golf-ball-tee*:Golf ball, hockey-puck*, medal, person-biking:Cyclist, person-hiking:Hiker,
        person-running:Runner, person-skating:Skater, person-skiing:Skier,
        person-skiing-nordic*:Cross-country skier, person-snowboarding*:Snowboarder, person-swimming*:Swimmer,
        ranking-star*:Podium, table-tennis-paddle-ball*:Table tennis, trophy+, volleyball*,
        water-ladder:Swimming pool, wheelchair-move*:Wheelchair racer
    """,
    "tools": """
        brush, fill-drip*:Tin of paint, hammer+, link:Chain, oil-can, paint-roller+, ruler,
        ruler-combined*:Set square, scissors+, screwdriver, screwdriver-wrench*:Crossed tools, toolbox,
        trowel, wrench+:Spanner, dolly*:Sack truck, road-barrier*:Barrier
    """,
    "travel": """
        anchor+, bicycle, bus+, cable-car, campground:Tepee, car-side+:Car, car-on*:Police car, caravan,
        car-burst*:Car crash, cart-flatbed-suitcase*:Luggage trolley, charging-station*, compass,
        gas-pump+:Petrol pump, helicopter, jet-fighter, life-ring:Lifebuoy, map*, location-dot:Map pin,
        map-location-dot*:Treasure map, motorcycle, parachute-box:Parachute, passport*, plane:Aeroplane,
        plane-arrival*:Landing, plane-departure*:Take-off, road*, sailboat+:Sailing boat, ship*, sleigh,
        snowplow*:Snowplough, suitcase+, suitcase-rolling:Wheeled case, taxi, tent, tractor, traffic-light+,
        trailer*, train, train-tram:Tram, train-subway*:Underground train, truck+:Lorry,
        truck-fast*:Delivery van, truck-medical:Ambulance, truck-monster*:Monster truck,
        truck-pickup:Pickup truck, umbrella-beach*:Beach umbrella, van-shuttle:Minibus,
        flag-usa*:American flag
    """,
}

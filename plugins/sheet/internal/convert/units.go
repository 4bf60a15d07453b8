package convert

const (
	inch         = 0.0254
	foot         = 12 * inch
	yard         = 3 * foot
	mile         = 1760 * yard
	nauticalMile = 1852.0
	point        = inch / 72
	lightYear    = 9460730472580800.0
	pound        = 453.59237 // in grams
	gravity      = 9.80665
	poundForce   = pound / 1000 * gravity
	horsepower   = 550 * foot * poundForce
	gallon       = 231 * inch * inch * inch
	ukGallon     = 4.54609e-3
)

var units = [...]unit{
	{"g", mass, 1, 1},
	{"sg", mass, 1000 * poundForce / foot, 0},
	{"lbm", mass, pound, 0},
	{"u", mass, 1.660538782e-24, 1},
	{"ozm", mass, pound / 16, 0},
	{"grain", mass, pound / 7000, 0},
	{"cwt shweight", mass, 100 * pound, 0},
	{"uk_cwt lcwt hweight", mass, 112 * pound, 0},
	{"stone", mass, 14 * pound, 0},
	{"ton", mass, 2000 * pound, 0},
	{"uk_ton LTON brton", mass, 2240 * pound, 0},

	{"m", length, 1, 1},
	{"mi", length, mile, 0},
	{"Nmi", length, nauticalMile, 0},
	{"in", length, inch, 0},
	{"ft", length, foot, 0},
	{"yd", length, yard, 0},
	{"ang", length, 1e-10, 1},
	{"ell", length, 45 * inch, 0},
	{"ly", length, lightYear, 1},
	{"parsec pc", length, 3.08567758128155e16, 1},
	{"Picapt Pica", length, point, 0},
	{"pica", length, inch / 6, 0},
	{"survey_mi", length, 5280 * 1200.0 / 3937, 0},

	{"yr", duration, 365.25 * 86400, 0},
	{"day d", duration, 86400, 0},
	{"hr", duration, 3600, 0},
	{"mn min", duration, 60, 0},
	{"sec s", duration, 1, 1},

	{"Pa p", pressure, 1, 1},
	{"atm at", pressure, 101325, 1},
	{"mmHg", pressure, 133.322, 1},
	{"psi", pressure, poundForce / (inch * inch), 0},
	{"Torr", pressure, 101325.0 / 760, 0},

	{"N", force, 1, 1},
	{"dyn dy", force, 1e-5, 1},
	{"lbf", force, poundForce, 0},
	{"pond", force, gravity / 1000, 1},

	{"J", energy, 1, 1},
	{"e", energy, 1e-7, 1},
	{"c", energy, 4.184, 1},
	{"cal", energy, 4.1868, 1},
	{"eV ev", energy, 1.602176487e-19, 1},
	{"HPh hh", energy, 3600 * horsepower, 0},
	{"Wh wh", energy, 3600, 1},
	{"flb", energy, foot * poundForce, 0},
	{"BTU btu", energy, 1055.05585262, 0},

	{"HP h", power, horsepower, 0},
	{"PS", power, 75 * gravity, 0},
	{"W w", power, 1, 1},

	{"T", magnetism, 1, 1},
	{"ga", magnetism, 1e-4, 1},

	{"C cel", temperature, 1, 0},
	{"F fah Rank", temperature, 1 / 1.8, 0},
	{"K kel", temperature, 1, 1},
	{"Reau", temperature, 1.25, 0},

	{"tsp", volume, gallon / 768, 0},
	{"tspm", volume, 5e-6, 0},
	{"tbs", volume, gallon / 256, 0},
	{"oz", volume, gallon / 128, 0},
	{"cup", volume, gallon / 16, 0},
	{"pt us_pt", volume, gallon / 8, 0},
	{"uk_pt", volume, ukGallon / 8, 1},
	{"qt", volume, gallon / 4, 0},
	{"uk_qt", volume, ukGallon / 4, 0},
	{"gal", volume, gallon, 0},
	{"uk_gal", volume, ukGallon, 0},
	{"l L lt", volume, 1e-3, 1},
	{"ang3 ang^3", volume, 1e-30, 3},
	{"barrel", volume, 42 * gallon, 0},
	{"bushel", volume, 2150.42 * inch * inch * inch, 0},
	{"ft3 ft^3", volume, foot * foot * foot, 0},
	{"in3 in^3", volume, inch * inch * inch, 0},
	{"ly3 ly^3", volume, lightYear * lightYear * lightYear, 0},
	{"m3 m^3", volume, 1, 3},
	{"mi3 mi^3", volume, mile * mile * mile, 0},
	{"yd3 yd^3", volume, yard * yard * yard, 0},
	{"Nmi3 Nmi^3", volume, nauticalMile * nauticalMile * nauticalMile, 0},
	{"Picapt3 Picapt^3 Pica3 Pica^3", volume, point * point * point, 0},
	{"GRT regton", volume, 100 * foot * foot * foot, 0},
	{"MTON", volume, 40 * foot * foot * foot, 0},

	{"uk_acre", area, 4840 * yard * yard, 0},
	{"us_acre", area, 43560 * (1200.0 / 3937) * (1200.0 / 3937), 0},
	{"ang2 ang^2", area, 1e-20, 2},
	{"ar", area, 100, 1},
	{"ft2 ft^2", area, foot * foot, 0},
	{"ha", area, 1e4, 0},
	{"in2 in^2", area, inch * inch, 0},
	{"ly2 ly^2", area, lightYear * lightYear, 0},
	{"m2 m^2", area, 1, 2},
	{"Morgen", area, 2500, 0},
	{"mi2 mi^2", area, mile * mile, 0},
	{"Nmi2 Nmi^2", area, nauticalMile * nauticalMile, 0},
	{"Picapt2 Picapt^2 Pica2 Pica^2", area, point * point, 0},
	{"yd2 yd^2", area, yard * yard, 0},

	{"bit", information, 1, 1},
	{"byte", information, 8, 1},

	{"admkn", speed, 6080 * foot / 3600, 0},
	{"kn", speed, nauticalMile / 3600, 0},
	{"m/h m/hr", speed, 1.0 / 3600, 1},
	{"m/s m/sec", speed, 1, 1},
	{"mph", speed, mile / 3600, 1},
}

/** What the GeoNames tables lack: wide areas, waters, and the names that English news uses. */
import type { PlaceKind } from "../../src/engine/places/gazetteer";

/** "Name/Other name latitude longitude", by kind. */
export const WIDE_PLACES: Partial<Record<PlaceKind, string>> = {
  continent: `Africa 7 21; Asia 30 89; Europe 49 9; North America 46 -100; South America -15 -58;
    Oceania -18 138`,
  area: `Middle East/Mideast 29 42; Latin America -5 -65; Central America 14 -87;
    Caribbean 17 -72; Southeast Asia/South East Asia 9 108; South Asia 22 79; East Asia 35 118;
    Central Asia 44 66; West Africa 12 -3; East Africa 1 37; North Africa 28 12;
    Southern Africa -24 24; Central Africa 2 20; Horn of Africa 8 45; Sahel 15 5; Sahara 24 11;
    Eastern Europe 51 27; Western Europe 48 4; Central Europe 49 16; Balkans 43 21;
    Scandinavia 63 14; Caucasus 42 45; Siberia 60 100; Arctic 85 0; Korean Peninsula 38 127;
    Amazon -4 -62; Himalayas 28 85; Alps 46.5 10; Andes -20 -68; Midwest 42 -91;
    New England 44 -71; Kashmir 34 75; Donbas/Donbass 48.2 38.3; Darfur 13 24; Sinai 29.5 33.8;
    Patagonia -46 -70; Silicon Valley 37.4 -122.1; Golan Heights 33 35.8; Borneo 1 114;
    Sumatra -0.5 101.5; Java -7.5 110; Long Island 40.8 -73.2`,
  sea: `Pacific Ocean/Pacific 0 -160; Atlantic Ocean/Atlantic 10 -30; Indian Ocean -20 80;
    Arctic Ocean 85 0; Southern Ocean -62 90; Mediterranean Sea/Mediterranean 35 18;
    Black Sea 43.5 34.5; Red Sea 20 38.5; Baltic Sea 58 20; North Sea 56 3;
    Caspian Sea 41.8 50.6; Caribbean Sea 15 -75; South China Sea 13 114; East China Sea 29 125;
    Yellow Sea 36 123.5; Sea of Japan 40 135; Arabian Sea 15 65; Aegean Sea/Aegean 38.5 25;
    Adriatic Sea/Adriatic 43 15; Sea of Azov 46 36.7; Bering Sea 58 -178; Tasman Sea -38 161;
    Coral Sea -18 156; Irish Sea 53.5 -5; Dead Sea 31.5 35.5; Persian Gulf 27 51;
    Gulf of Mexico 25 -90; Gulf of Aden 12.5 48; Gulf of Oman 24.5 58.5; Gulf of Guinea 2 3;
    Bay of Bengal 15 88; English Channel 50 -2; Taiwan Strait 24.5 119.7;
    Strait of Hormuz 26.6 56.4`,
};

/** More names for countries, by ISO code. */
export const COUNTRY_NAMES: Record<string, string> = {
  US: "US/America",
  GB: "UK/Britain",
  TR: "Turkey",
  CZ: "Czech Republic",
  MM: "Burma",
  NL: "Holland",
  CD: "Congo",
  VA: "Vatican",
  BA: "Bosnia",
  MK: "Macedonia",
  PS: "Palestinian Territories",
  CN: "PRC",
  TT: "Trinidad",
  MO: "Macao",
};

/** "GeoNames' name=ours/another", for towns, each with its country. */
export const TOWN_NAMES = `US New York City=New York/NYC; US Washington, D.C.=Washington/DC;
    US Los Angeles=LA; UA Kyiv=Kiev; UA Odessa=Odesa; IN Mumbai=Bombay; IN Kolkata=Calcutta;
    IN Bengaluru=Bangalore; IN Chennai=Madras; MM Yangon=Rangoon; VN Ho Chi Minh City=Saigon;
    CH Genève=Geneva; DE Köln=Cologne; DE Frankfurt am Main=Frankfurt; DE Nürnberg=Nuremberg;
    BE Antwerpen=Antwerp; BE Gent=Ghent; SE Göteborg=Gothenburg; ES Sevilla=Seville;
    PS Gaza=Gaza City; BR Rio de Janeiro=Rio; KZ Nur-Sultan=Astana; CA Québec=Quebec City;
    GB Newcastle upon Tyne=Newcastle; MM Nay Pyi Taw=Naypyidaw; IQ Basrah=Basra;
    SY Ar Raqqah=Raqqa; MN Ulan Bator=Ulaanbaatar`;

/** Newspapers' and postal short forms of states and provinces. */
export const REGION_NAMES = `Alabama=Ala/AL; Alaska=AK; Arizona=Ariz/AZ; Arkansas=Ark/AR;
    California=Calif/CA; Colorado=Colo/CO; Connecticut=Conn/CT; Delaware=Del/DE; Florida=Fla/FL;
    Georgia=GA; Hawaii=HI; Idaho=ID; Illinois=Ill/IL; Indiana=Ind/IN; Iowa=IA; Kansas=Kan/KS;
    Kentucky=KY; Louisiana=LA; Maine=ME; Maryland=MD; Massachusetts=Mass/MA; Michigan=Mich/MI;
    Minnesota=Minn/MN; Mississippi=Miss/MS; Missouri=MO; Montana=Mont/MT; Nebraska=Neb/NE;
    Nevada=Nev/NV; New Hampshire=NH; New Jersey=NJ; New Mexico=NM; New York=NY;
    North Carolina=NC; North Dakota=ND; Ohio=OH; Oklahoma=Okla/OK; Oregon=Ore/OR;
    Pennsylvania=PA; Rhode Island=RI; South Carolina=SC; South Dakota=SD; Tennessee=Tenn/TN;
    Texas=TX; Utah=UT; Vermont=VT; Virginia=VA; Washington=Wash/WA; West Virginia=WVa/WV;
    Wisconsin=Wis/WI; Wyoming=Wyo/WY; British Columbia=BC; Ontario=Ont; Alberta=Alta; Quebec=Que;
    Saskatchewan=Sask; Nova Scotia=NS; New Brunswick=NB; Prince Edward Island=PEI;
    Newfoundland and Labrador=Newfoundland/NL; New South Wales=NSW; Queensland=Qld;
    Gaza Strip=Gaza`;

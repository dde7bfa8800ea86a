"""A second transcription of the book, made without sight of the data, and sheets priced from it."""

import pytest

from resolver.wh40k.book import tables
from resolver.wh40k.sheet.post import read_sheet
from resolver.wh40k.system import SYSTEM
from tests.resolver.wh40k.table import Game, foe, hero

# name: (physical, social, mental limits), gifts
RACES = {
    "Люди": ("1-3 1-3 1-3", ""),
    "Огрины": ("2-4 1-3 1-1", "Быстрое заживление, Устойчивость к гравитации"),
    "Ратлинги": ("1-2 1-3 1-3", "Ловкость, Ночное зрение"),
    "Орки": ("1-4 1-3 1-3", "Тупость, Бесстрашие"),
    "Гретчины": ("1-2 2-3 1-3", "Чувство опасности"),
    "Тау": ("1-2 1-3 1-3", "Ловкость, Память"),
    "Эльдары": ("1-3 1-3 1-4", "Мизантропия, Страх"),
    "Темные Эльдары": ("1-3 1-3 1-4", "Мизантропия, Психическое заболевание or Наркомания"),
}
# name: (cost of each level, whether it has types)
EDUCATIONS = {
    "Уличное": ((1, 2, 4), False),
    "Военное": ((1, 2, 4), False),
    "Бюрократия": ((2, 4, 8), False),
    "Торговля": ((2, 4, 8), False),
    "Закон": ((2, 4, 8), False),
    "Медицина": ((2, 4, 8), False),
    "Псайкерство": ((2, 4, 8), False),
    "Технология": ((2, 4, 8), True),
    "Религия": ((2, 4, 8), True),
    "Техножречество": ((3, 6, 12), False),
    "Наука": ((3, 6, 12), True),
    "Колдовство": ((3, 6, 12), False),
}
EMPOWERED_RELIGION = (3, 6, 12)
# name | cost | prerequisites | check (Ф, И: the attribute; with С, К, У: its aspect)
SKILLS = """
Пистолет/Револьвер (Владение) | 1 | | ФК
Пистолет-пулемет (Владение) | 1 | | ФК
Винтовка/Ружье (Владение) | 1 | | ФК
Автомат (Владение) | 1 | | ФК
Пулемет (Владение) | 1 | | ФК
Болтпистолет (Владение) | 1 | Военное 1 | ФК
Болтер (Владение) | 1 | Военное 1 | ФК
Штурмовой болтер (Владение) | 1 | Военное 1 | Ф
Тяжелый болтер (Владение) | 1 | Военное 1 | Ф
Лазерный пистолет (Владение) | 1 | Военное 1 | ФК
Лазерная винтовка (Владение) | 1 | Военное 1 | ФК
Мультилазер (Владение) | 1 | Военное 2 | ФК
Плазменный пистолет (Владение) | 1 | Военное 1 | ФК
Плазменная винтовка (Владение) | 1 | Военное 2 | ФК
Огнемет (Владение) | 1 | | Ф
Мелтаружье (Владение) | 1 | Военное 1 | ФК
Гранатомет (Владение) | 1 | | Ф
Ракетомет (Владение) | 1 | Военное 1 | ИК
Штурмовое орудие (Владение) | 2 | Терминатор | Ф
Автоматическое орудие (Владение) | 2 | Военное 2 | ИС
Лазерное орудие (Владение) | 2 | Военное 2 | ИС
Плазменное орудие (Владение) | 2 | Военное 2 | ИС
Мультимелта (Владение) | 2 | Военное 2 | Ф or ИС
Миномет (Владение) | 2 | Военное 1 | ИС
Силовой кулак/Коготь (Владение) | 1 | | ФС
Цепной меч (Владение) | 1 | | ФС
Цепной топор (Владение) | 1 | | ФС
Силовой меч (Владение) | 1 | Военное 1 | ФС
Силовой топор (Владение) | 1 | Военное 1 | ФС
Силовое копье (Владение) | 1 | Военное 1 | ФК
Штык (Владение) | 1 | | ФС
Клинковое короткое (Владение) | 1 | | ФС
Клинковое длинное (Владение) | 1 | | ФС
Метательное оружие (Владение) | 1 | | ФК
Огнестрельное оружие (Ремонт) | 1 | | ИК
Болтеры (Ремонт) | 1 | | ИК
Лазерное оружие (Ремонт) | 2 | Технология 1 | И
Плазменное оружие (Ремонт) | 3 | Технология 2 | И
Артиллерийские системы (Ремонт) | 1 | Технология 1 | И
Снайперство (Особое умение) | 2 | Винтовка/Ружье or Лазерная винтовка or Плазменная винтовка |
Боевая инициатива (Особое умение) | 2 | Военное 1 |
Стрельба "по-македонски" (Особое умение) | 2 | any one-handed |
Мастерство (Особое умение) | 1 | any weapon |
Устрашающий вой (Особое умение) | 2 | Особые заслуги | ФУ
Бой вслепую (Особое умение) | 3 | any melee |
Уязвимые точки (Особое умение) | 2 | |
Огонь на бегу (Особое умение) | 2 | any ranged |
Колесный/гусеничный транспорт (Управление) | 1 | | ФК
АГ-транспорт (Управление) | 2 | Технология 1 or Военное 2 | ФК
Шагающий транспорт (Управление) | 2 | Технология 1 or Военное 2 | ФК
Летающий транспорт (Управление) | 2 | Технология 2 | ФК
Боевое пилотирование (Особое умение) | 3 | Военное 3 and Летающий транспорт (Управление) | ФК
Морской транспорт (Управление) | 3 | Технология 2 | ИК
Навигация на поверхности планет (Особое умение) | 2 | | ИС
Навигация в космосе (Особое умение) | 3 | Технология 2 | ИС
Навигация в ворпе (Особое умение) | 3 | Мутация and Технология 2 | ИУ
Колесный/гусеничный транспорт (Ремонт) | 1 | | И
АГ-транспорт (Ремонт) | 2 | Технология 2 | И
Шагающий транспорт (Ремонт) | 3 | Технология 2 | И
Летающий транспорт (Ремонт) | 3 | Технология 2 | И
Судовые механизмы (Ремонт) | 3 | Технология 2 | И
Механизмы космических кораблей (Ремонт) | 3 | Технология 3 | И
Тяжелые системы (Ремонт) | 3 | Технология 3 | И
Энергетические системы (Ремонт) | 3 | Технология 2 | И
Сервиторы (Управление) | 1 | Технология 1 | ИС
Сервиторы (Ремонт) | 3 | Технология 2 | И
Имплантанты (Ремонт) | 3 | Технология 2 | И
Установка имплантантов (Особое умение) | 3 | Медицина 2 and Технология 1 | И
Вычислители (Управление) | 1 | Технология 2 | И
Вычислители (Ремонт) | 3 | Технология 3 | И
Коммуникационное оборудование (Управление) | 1 | Технология 1 | И
Коммуникационное оборудование (Ремонт) | 2 | Технология 2 | И
"""
# name: (cost, change of an aspect)
TRAITS = {
    "Сила": (1, "+ФС"),
    "Ловкость": (1, "+ФК"),
    "Выносливость": (1, "+ФУ"),
    "Красота": (1, "+СС"),
    "Обаяние": (1, "+СК"),
    "Воля": (1, "+СУ"),
    "Память": (1, "+ИС"),
    "Интуиция": (1, "+ИК"),
    "Сосредоточенность": (1, "+ИУ"),
    "Слабость": (-1, "-ФС"),
    "Неуклюжесть": (-1, "-ФК"),
    "Болезненность": (-1, "-ФУ"),
    "Уродство": (-1, "-СС"),
    "Мизантропия": (-1, "-СК"),
    "Безволие": (-1, "-СУ"),
    "Тупость": (-1, "-ИС"),
    "Ограниченность": (-1, "-ИК"),
    "Рассеянность": (-1, "-ИУ"),
    "Страх": (-1, ""),
    "Страсть": (1, ""),
    "Ярость": (1, ""),
    "Психическое заболевание": (-1, ""),
    "Кодекс чести": (-1, ""),
    "Быстрое заживление": (2, ""),
    "Инфракрасное зрение": (1, ""),
    "Лидерство": (2, ""),
    "Ночное зрение": (1, ""),
    "Обоеручие": (1, ""),
    "Обжорство": (-1, ""),
    "Пьянство": (-1, ""),
    "Наркомания": (-2, ""),
    "Чувство времени": (1, ""),
    "Чувство опасности": (1, ""),
    "Чувство направления": (1, ""),
}
# name | race | attributes | education | skills | traits | points | findings | aspects
SHEETS = """
human at the top|Люди|333||||27||333333333
human too strong|Люди|411||||18|racial_limit|
exactly thirty|Люди|333|Военное=2|||30||
attribute of zero|Люди|022||||12|racial_limit|
ogryn|Огрины|431||||24||444333111
weak ogryn|Огрины|111||||9|racial_limit|
ogryn with memory|Огрины|211|||Память|13||222111211
ogryn repeats his gifts|Огрины|411|||Быстрое заживление;Устойчивость к гравитации|18||
ratling|Ратлинги|233||||24||232333333
strong ratling|Ратлинги|311||||15|racial_limit|
ratling repeats his gifts|Ратлинги|222|||Ловкость;Ночное зрение|18||232222222
clumsy ratling|Ратлинги|222|||Неуклюжесть|17||222222222
ork|Орки|433||||30||444333233
ork repeats his gifts|Орки|322|||Тупость;Бесстрашие|21||333222122
ork with four more flaws|Орки|222|||Тупость;Уродство;Обжорство;Пьянство;Рассеянность|14||222122121
dullest ork|Орки|411||||18||444111011
gretchin|Гретчины|121|||Чувство опасности|12||111222111
shy gretchin|Гретчины|212||||15|racial_limit|
tau|Тау|223||||21||232222433
strong tau|Тау|322||||21|racial_limit|
eldar|Эльдары|334||||30||333323444
eldar names his fear|Эльдары|224|||Страх (Слаанеш)|24||222212444
eldar with two fears|Эльдары|222|||Страх (Слаанеш);Страх (пауки)|17||
eldar too clever|Эльдары|115||||21|racial_limit|
dark eldar addict|Темные Эльдары|324|||Наркомания|27||333212444
dark eldar madman|Тёмные эльдары|222|||Психическое заболевание|18||222212222
dark eldar fear is his own|Темные Эльдары|222|||Наркомания;Страх (свет)|17||
dark eldar with four more flaws|Темные Эльдары|222|||Наркомания;Слабость;Уродство;Обжорство;Безволие|14|\
|122111222
dark eldar yet to choose|Темные Эльдары|222||||18||222212222
unknown race|Некроны|222|||||unknown_name|
race in the singular|человек|222||||18||
other letter case|ЛЮДИ|222|военное=1|БОЛТЕР;штык (владение)|ловкость|22||232222222
yo for ye|Люди|222|Военное=1|Пулемёт;Тяжёлый болтер;Силовое копьё;Огнемёт;\
Колёсный/гусеничный транспорт (Ремонт)||24||
military by its other name|Люди|222|Военное дело=2|Мультилазер||22||
street three|Люди|222|Уличное=3|||25||
medicine three|Люди|111|Медицина=3|||23||
sorcery three|Люди|111|Колдовство=3|||30||
four educations|Люди|111|Бюрократия=1;Торговля=2;Закон=1;Псайкерство=2|||25||
tech-priest is no technologist|Люди|222|Техножречество=2|Сервиторы (Управление)||28|\
missing_prerequisite|
typed technology|Люди|222|Технология (оружие)=2|Плазменное оружие||27||
two types are paid apart|Люди|222|Технология (оружие)=1;Технология (транспорт)=1|||22||
two types do not add up|Люди|222|Технология (оружие)=1;Технология (транспорт)=1|\
Вычислители (Управление)||23|missing_prerequisite|
typed science and religion|Люди|222|Наука (ксенобиология)=2;Религия (Имперский культ)=1|||29||
unknown education|Люди|222|Кулинарное=1||||unknown_name|
higher level serves|Люди|222|Военное=3|Болтер;Миномет||28||
technology alone drives|Люди|222|Технология=1|Шагающий транспорт (Управление)||22||
neither alternative|Люди|222|Военное=1|АГ-транспорт (Управление)||21|missing_prerequisite|
surgeon|Люди|222|Медицина=2;Технология=1|Установка имплантантов||29||
surgeon without technology|Люди|222|Медицина=2|Установка имплантантов||27|missing_prerequisite|
combat pilot|Люди|211|Военное=3;Технология=2|Боевое пилотирование;Летающий транспорт (Управление)||30||
a mechanic is no pilot|Люди|111|Военное=3;Технология=2|Боевое пилотирование;Летающий транспорт (Ремонт)|\
|28|missing_prerequisite|
sniper with half a name|Люди|222||Винтовка;Снайперство||21||
sniper with an assault rifle|Люди|222||Автомат;Снайперство||21|missing_prerequisite|
two pistols|Люди|222||Пистолет/Револьвер;Стрельба "по-македонски"||21||
two pistols in other quotes|Люди|222||Револьвер;Стрельба «по-македонски» (Особое умение)||21||
two machine guns|Люди|222||Пулемет;Стрельба по-македонски||21|missing_prerequisite|
mastery of any weapon|Люди|222||Штык;Мастерство||20||
mastery of a named weapon|Люди|222||Автомат;Штык;Мастерство (Автомат);Мастерство (Штык)||22||
mastery of another weapon|Люди|222||Штык;Мастерство (Автомат)||20|missing_prerequisite|
repair is no weapon|Люди|222||Болтеры (Ремонт);Мастерство||20|missing_prerequisite|
bolters in the plural are repair|Люди|222||Болтеры||19||
blind swordsman|Люди|222||Цепной меч;Бой вслепую||22||
blind gunman|Люди|222||Автомат;Бой вслепую||22|missing_prerequisite|
running gunman|Люди|222||Пистолет-пулемет;Огонь на бегу||21||
running swordsman|Люди|222||Клинковое длинное;Огонь на бегу||21|missing_prerequisite|
weak points of two species|Люди|222||Уязвимые точки (орки);Уязвимые точки (тау)||22||
ambiguous without its bracket|Люди|222|Технология=2|Сервиторы|||unknown_name|
a bracket that the skill lacks|Люди|222||Штык (Ремонт)|||unknown_name|
both brackets|Люди|222|Технология=2|Сервиторы (Управление);Сервиторы (Ремонт)||28||
assault cannon|Люди|222|Военное=3|Штурмовое орудие||27|missing_prerequisite|
terminator|Люди|222||Штурмовое орудие|Терминатор|20||
navigator|Люди|222|Технология=2|Навигация в ворпе|Мутация|27||
navigator without mutation|Люди|222|Технология=2|Навигация в ворпе||27|missing_prerequisite|
howl without merit|Люди|222||Устрашающий вой||20|missing_prerequisite|
traits with objects|Люди|222|||Страх [пауки];Страсть (оружие);Ярость: орки|19||
bare traits|Люди|222|||Страх;Страсть;Ярость|19||
drink and drugs|Люди|222|||Пьянство;Наркомания|15||
four flaws give five points|Люди|333|Военное=3|Болтер|Наркомания;Обжорство;Кодекс чести;Безволие|30||\
333332333
five fears|Люди|222|||Страх (огонь);Страх (вода);Страх (тьма);Страх (орки);Страх (высота)|13|\
too_many_flaws|
nine merits|Люди|222|||Сила;Ловкость;Выносливость;Красота;Обаяние;Воля;Память;Интуиция;\
Сосредоточенность|27||333333333
other merits|Люди|222|||Быстрое заживление;Инфракрасное зрение;Лидерство;Ночное зрение;Обоеручие;\
Чувство времени;Чувство опасности;Чувство направления|28||
unknown trait|Люди|222|||Везение||unknown_name|
every fault at once|Тау|333|Закон=3|Болтер;Вышивание|Слабость;Уродство;Безволие;Обжорство;Пьянство||\
racial_limit;over_budget;missing_prerequisite;unknown_name;too_many_flaws|
"""
# text, points, findings
POSTS = [
    (
        """Имя: Маркус Вейл
Раса: человек
ФА 3, СА 2, ИА 2
Образование: Военное I
Навыки: лазерная винтовка, штык, боевая инициатива
Особенности: Ловкость, Кодекс чести (не бросать своих, не лгать, не бить лежачего)""",
        26,
        "",
    ),
    (
        """Всем привет! Вот мой персонаж, мастер, глянь.

Грызь Зубодёр, орк.
Физическое - 4 (12)
Социальное - 1 (3)
Умственное - 2 (6)
Уличное образование 2 (3)
Цепной топор (1), Пистолет (1), Мастерство: цепной топор (1)
Сила [-1], Уродство [+1], Обжорство [+1]
Итого: 26""",
        26,
        "",
    ),
    (
        "Зовут Лиандра, тёмная эльдарка. Физика 3, социалка 1, интеллект 3. Образование военное первого "
        "уровня. Владеет силовым мечом и лазерным пистолетом, ещё бой вслепую. Из расовых беру "
        "наркоманию. Ещё ловкость и ночное зрение.",
        29,
        "",
    ),
    (
        """1. Имя - Брат Октавий
2. Раса - Люди
3. Характеристики: 1/1/3
4. Образование: Технология (машины) II, Медицина I
5. Навыки:
- Сервиторы (управление)
- Сервиторы (ремонт)
- Вычислители (управление)
6. Достоинства: Память
7. Недостатки: Мизантропия, Страх (открытое пространство)""",
        27,
        "",
    ),
    (
        """[b]Имя:[/b] Пип
[b]Раса:[/b] ратлинг
[b]Физ:[/b] 2 [b]Соц:[/b] 3 [b]Ум:[/b] 2
[b]Образование:[/b] военное 1, уличное 1
[b]Навыки:[/b] Винтовка, Снайперство
[b]Особенности:[/b] Ловкость (расовая), Ночное зрение (расовое), Обжорство, Пьянство""",
        24,
        "",
    ),
    (
        """Name: Sergeant Holt
Race: Human
Physical 3, Social 2, Mental 2
Education: Military II
Skills: Bolter, Chainsword, Combat initiative
Traits: Leadership, Fear of spiders""",
        29,
        "",
    ),
    (
        """Огрин Бум
ФА=4 СА=1 ИА=2
Военное дело I
Тяжёлый болтер, гранатомёт
Выносливость""",
        25,
        "racial_limit",
    ),
    (
        "Имя: Шас'ла Кайс\n"
        "Раса: Тау\n"
        "Характеристики:\n"
        "Физический 2\n"
        "Социальный 2\n"
        "Интеллектуальный 3\n"
        "Образование:\n"
        "Военное - 1\n"
        "Навыки:\n"
        "Плазменная винтовка (Владение), 1 балл\n"
        "Огонь на бегу (Особое умение), 2 балла\n"
        "Биография: родился на Виор'ла. С детства отличался силой и красотой, боялся только позора. "
        "Мечтал водить летающий транспорт.",
        25,
        "missing_prerequisite",
    ),
    (
        """имя сниккит
раса гретчин
фа 1 са 2 иа 2
навыки: пистолет, клинковое короткое, метательное оружие
недостатки: слабость, уродство, безволие, страх орков, обжорство""",
        13,
        "too_many_flaws",
    ),
    (
        """Имя: Илларион
Раса: человек
ФА 2 СА 3 ИА 3
Образование: Закон 2 ур.
Навыки: Пистолет, Кулинария
Особенности: Обаяние""",
        32,
        "over_budget unknown_name",
    ),
    (
        """Персонаж: Эльтарион (эльдар)
Физические: 2; Социальные: 2; Умственные: 4.
Образование — военное (1).
Навыки — силовое копьё; лазерная винтовка; уязвимые точки (люди).
Особенности — страх перед варпом (расовый); интуиция.
Снаряжение: плащ, болтер, два ножа.""",
        30,
        "",
    ),
    (
        """Имя: Джек
Человек, 34 года, рост 180
Ф 2, С 2, И 2
Технология 1
Колесный транспорт (управление и ремонт), АГ-транспорт (управление), автомат
Чувство направления""",
        26,
        "",
    ),
    (
        """Имя: Вера
Раса: Человек
ФА: 2 (6 баллов)
СА: 2 (6 баллов)
ИА: 2 (6 баллов)
Образование: Военное I (1 балл)
Навыки: Лазерная винтовко (1), Болтпистолет (1)
Особенности: нет""",
        21,
        "",
    ),
    (
        "Играю за человека по имени Кассий. Все характеристики по 2. Образования нет. Навыки: автомат, "
        "пулемёт и штык. Достоинства: сила и воля. Недостатков нет.",
        23,
        "",
    ),
    (
        """Имя: Док
Раса: люди
Параметры: физ. 1, соц. 2, инт. 3
Образование: медицина II + технология I
Навыки: установка имплантов, пистолет-пулемёт
Достоинства: Сосредоточенность +1 ИУ [–1]
Недостатки: Неуклюжесть –1ФК [+1], Наркомания (обскура) [+2]
Итого 28 из 30""",
        28,
        "",
    ),
]
HEAD = "Имя: Вера\nРаса: человек\nФА 2, СА 2, ИА 2\n"
ATTRIBUTES = {"Ф": "physical", "С": "social", "И": "mental"}
FACETS = {"С": "_power", "К": "_control", "У": "_resistance"}
WEAPONS = {"weapon": "any weapon", "melee": "any melee", "ranged": "any gun", "one-handed": "any one_handed"}


def rows(table):
    return [[cell.strip() for cell in line.split("|")] for line in table.strip().splitlines()]


def parts(text, mark):
    return [part for part in text.split(mark) if part]


def measure(letters):
    return ATTRIBUTES[letters[0]] + FACETS.get(letters[1:], "")


def need(words):
    if words.startswith("any "):
        return WEAPONS[words[4:]]
    if words[-1].isdigit():
        return tables.EDUCATIONS.find(words[:-2]).id + words[-2:]
    return (tables.SKILLS.find(words) or tables.TRAITS.find(words)).id


def verdict(sheet):
    report = SYSTEM.check_sheet(sheet)
    return report.figures["points"], {one.code for one in report.findings}


def test_the_data_has_these_entries_and_no_others():
    assert {tables.SKILLS.find(row[0]) for row in rows(SKILLS)} == set(tables.SKILLS)
    assert {tables.TRAITS.find(name).id for name in TRAITS} == {
        one.id for one in tables.TRAITS if one.kind == "listed"
    }
    assert {tables.RACES.find(name).id for name in RACES} == {one.id for one in tables.RACES if one.limits}
    (other,) = set(tables.EDUCATIONS) - set(map(tables.EDUCATIONS.find, EDUCATIONS))
    assert (other.id, other.costs) == ("higher_religion", EMPOWERED_RELIGION)


@pytest.mark.parametrize("name", RACES)
def test_race(name):
    race, (limits, gifts) = tables.RACES.find(name), RACES[name]
    assert " ".join("{}-{}".format(*race.limits[key]) for key in ATTRIBUTES.values()) == limits
    given = [tuple(map(need, gift.split(" or "))) for gift in parts(gifts, ", ")]
    assert [(gift,) for gift in race.gifts] + [race.choice] * bool(race.choice) == given


@pytest.mark.parametrize("name", EDUCATIONS)
def test_education(name):
    education = tables.EDUCATIONS.find(name)
    assert (education.costs, education.typed) == EDUCATIONS[name]


@pytest.mark.parametrize(("name", "cost", "needs", "check"), rows(SKILLS))
def test_skill(name, cost, needs, check):
    skill = tables.SKILLS.find(name)
    assert skill.cost == int(cost)
    assert list(skill.needs) == [" | ".join(map(need, one.split(" or "))) for one in parts(needs, " and ")]
    assert list(skill.check) == [measure(one) for one in parts(check, " or ")]


@pytest.mark.parametrize("name", TRAITS)
def test_trait(name):
    trait, (cost, shift) = tables.TRAITS.find(name), TRAITS[name]
    assert (trait.cost, trait.shifts) == (cost, {measure(shift[1:]): int(shift[0] + "1")} if shift else {})


@pytest.mark.parametrize(
    ("terms", "values"),
    [
        (tables.SIZES, {"tiny": 2, "small": 1, "medium": 0, "large": -1, "huge": -2}),
        (tables.RANGES, {"extreme": 2, "long": 1, "medium": 0, "short": -1, "point-blank": -2}),
        (tables.LIGHTS, {"total darkness": 3, "dark": 3, "poor": 2, "rain": 2, "dim": 1, "clear": 0}),
        (tables.STANDS, {"behind": 2, "side": 1, "front": 0}),
        (tables.TURNED, {"side": -1, "back": -2}),
        (tables.PARTS, {"limb": 1, "head": 2}),
    ],
)
def test_difficulty(terms, values):
    assert {name: terms.find(name).value for name in values} == values


@pytest.mark.parametrize("row", rows(SHEETS), ids=lambda row: row[0])
def test_sheet(row):
    _, race, levels, education, skills, traits, points, findings, aspects = row
    report = SYSTEM.check_sheet(
        {
            "race": race,
            "attributes": dict(zip(ATTRIBUTES.values(), map(int, levels), strict=True)),
            "education": {one[:-2]: int(one[-1]) for one in parts(education, ";")},
            "skills": parts(skills, ";"),
            "traits": parts(traits, ";"),
        }
    )
    assert {one.code for one in report.findings} == set(parts(findings, ";"))
    assert points in ("", str(report.figures["points"]))
    assert aspects in ("", "".join(map(str, report.figures["derived"].values())))


@pytest.mark.parametrize(("text", "points", "findings"), POSTS, ids=range(len(POSTS)))
def test_posted_sheet(text, points, findings):
    assert verdict(text) == (points, set(findings.split()))


@pytest.mark.parametrize(
    ("lines", "points"),
    [
        ("Образование: Военное I, II", 3),
        ("Образование: Военное (1+2)", 3),
        ("Образование: Медицина (6 баллов)", 6),
        ("Образование: Военное (2)", 3),
        ("Образование: Военное ІІ", 3),
        ("Образование: Военное Ⅲ", 7),
        ("Образование: два уровня военного", 3),
        ("Education: second level of Law", 6),
        ("Образование: Военное 1 Уличное 2", 4),
        ("Навыки: автомат (1) штык (1) пистолет (1)", 3),
        ("Навыки: пистолет/автомат/штык", 3),
        ("Навыки: автомат (мастерство), штык", 3),
        ("Навыки: автомат, штык, мастерство владения автоматом", 3),
        ("Навыки: автомат, штык, мастерство (автомат, штык)", 4),
        ("Навыки: уязвимые точки (орки и тау)", 4),
        ("Навыки: Автомат (Владение), 1 балл\nПосле: –\nПроверка: Физический/Контроль", 1),
        ("Оружие: автомат (владение), фляга", 1),
        ("Особенности: ярость (орки, тау)", 2),
        ("Особенности: страх (огонь, с детства)", -1),
        ("Особенности: кодекс чести: не лгать, не красть, не убивать, ловкость", 0),
        ("Особенности: нет ловкости", 0),
        ("Возраст: 25\nЛовкость, автомат", 2),
        ("Всего: 18\nВоенное I", 1),
        ("Био: выросла в улье.\nСила и воля.", 0),
    ],
)
def test_ways_to_write_an_entry(lines, points):
    assert verdict(HEAD + lines) == (18 + points, set())


@pytest.mark.parametrize(
    "line", ["Статы: 2-3-1", "физика два, социалка три, ум один", "2 ФА, 3 СА, 1 ИА", "ФА: II, CA: 3, ИA: 1"]
)
def test_ways_to_write_attributes(line):
    assert read_sheet(f"Раса: тау\n{line}").attributes == {"physical": 2, "social": 3, "mental": 1}


@pytest.mark.parametrize(
    ("text", "name", "race"),
    [
        ("Имя: Гор Раса: орк", "Гор", "орк"),
        ("Имя: Гор (орк)", "Гор", "Орки"),
        ("Привет!\nГор Зуб, орк.", "Гор Зуб", "орк"),
        ("Зовут Лиа\nРаса: эльдар (тёмный)", "Лиа", "Тёмные эльдары"),
        ("Имя: Марин Восс", "Марин Восс", ""),
    ],
)
def test_ways_to_write_a_name_and_a_race(text, name, race):
    sheet = read_sheet(text).sheet()
    assert (sheet.name, sheet.race) == (name, race)


@pytest.mark.parametrize(
    "lines", ["Навыки: Автомат. Штык. Кулинария.", "Навыки:\nАвтомат\n\nКулинария", "Ещё беру Кулинария"]
)
def test_an_unknown_name_outside_a_list_is_not_dropped_in_silence(lines):
    assert read_sheet(HEAD + lines).unread == ["Кулинария"]


@pytest.mark.parametrize("story", ["3-2-1, огонь!", "Все по два! Беру автомат."])
def test_counting_aloud_is_no_sheet(story):
    assert not read_sheet(story).is_sheet


@pytest.mark.parametrize(
    ("subject", "race"), [("ксеносы", "ork"), ("эльдары", "dark_eldar"), ("орки", "gretchin")]
)
def test_a_wider_or_kindred_race_is_a_question(subject, race):
    game = Game(hero(traits=[f"Ярость ({subject})"]), foe(race=race)).act()
    assert game.answer("applies", "yes").order().total == 4


@pytest.mark.parametrize(("light", "total"), [("clear", 4), ("dark", -1), ("pitch_dark", -1)])
def test_a_fear_of_the_dark_follows_the_light(light, total):
    game = Game(hero(traits=["Страх темноты"]), foe(), scene={"light": light}).act()
    assert game.load_dice(gm_1=(2, 6, 1)).order().total == total


@pytest.mark.parametrize(("action", "total"), [("shoot", 7), ("melee", 4)])
def test_a_passion_for_a_weapon_follows_the_weapon(action, total):
    game = Game(hero(traits=["Страсть (автоматы)"]), foe(), scene={"range": "point_blank"}).act(action=action)
    assert game.load_dice(gm_1=(2, 6, 5)).order().total == total


def test_fear_of_the_surpriser_counts_in_the_reaction_check():
    def outcome(*traits):
        game = Game(hero(traits=traits), foe(race="ork"), scene={"surprise_by": "Ноб"})
        return game.act().load_dice(react=(2, 6, 1)).order().outcome

    assert (outcome(), outcome("Страх (орки)")) == ("success", "void")


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        ({"surprise_by": "Ноб", "round": 2}, "внезапным"),
        ({"stands": "behind"}, "арке стрельбы"),
        ({"light": "dark"}, "где находится цель"),
    ],
)
def test_the_books_conditions_are_shown_to_the_gm(scene, words):
    assert words in Game(scene=scene).act().notes
    assert words not in Game(scene={"surprise_by": "Ноб"}).act().notes


def test_a_charge_leaves_cover_and_is_a_move():
    game = Game(hero(cover=True), foe(order={"action": "shoot"})).act(action="melee").answer("reach", "yes")
    assert (game.order("Ноб").difficulty, "движение" in game.text(), "укрыти" in game.text()) == (
        2,
        True,
        False,
    )


def test_a_blow_after_a_round_of_aiming_finds_the_weak_spot():
    game = Game(hero(skills=["Уязвимые точки (орки)"]), foe(race="ork"), scene={"range": "point_blank"})
    assert game.act(action="aim").next_turn().act(action="melee").wounds() == 4


def test_a_difficulty_that_changes_within_a_burst_names_the_shooter():
    game = Game(hero(), foe(speed=6, order={"action": "shoot", "burst": True})).act(action="cover")
    assert "Ноб: Сложность 4: база 3, укрытие +1.\n" in game.text()


@pytest.mark.parametrize("speed", [2, 9])
def test_a_rival_who_is_busy_with_a_third_has_two_contests(speed):
    game = Game(hero(), hero("Вера", speed=speed), foe())
    for name, target in (("Кадм", "Вера"), ("Вера", "Ноб")):
        game.act(name, "check", aspect="physical_power", difficulty=3, target=target)
    assert [game.text().count(f"{name} (Сила 3)") for name in ("Кадм", "Вера", "Ноб")] == [1, 2, 1]

"""The `[settings]` and `[house]` tables: readings of the book, and the numbers of the house rules."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from resolver.validation import Table, folded
from resolver.wasteland.state.values import Chance, Count, Positive, Shift, Sides

_ANY_CASE = BeforeValidator(folded)
WildAim = Annotated[Literal["critical", "failure", "raises", "total"], _ANY_CASE]
_StepCost = Annotated[int, Field(ge=1, le=2)]
_Die = Annotated[Sides, Field(ge=4)]


class Settings(Table):
    """How the book is read where it can be read two ways. docs/wasteland.md explains each."""

    secrets: bool = True
    roll_missing_dice: bool = False

    orders_in_text: bool = True
    typed_modifiers: Annotated[Literal["any", "all", "ignored"], _ANY_CASE] = "any"
    difficulty: Shift = 4
    critical_total: Shift = 1
    critical_margin: Positive = 3
    unskilled_penalty: Shift = -2
    wait_for_explosions: bool = True
    benny_roll_explodes: bool = False
    wild_die_aims: tuple[WildAim, ...] = ("critical", "failure", "raises", "total")
    reroll_keeps_better: bool = True

    diagonal_costs: Annotated[tuple[_StepCost, ...], Field(min_length=1, max_length=4)] = (1, 2)
    distance_penalty: Shift = -2
    double_mobility_is_far: bool = True
    crossing_penalty: Shift = -2
    radiation_penalty: Shift = -2
    open_cell_bonus: Shift = 2
    no_target_is_home: bool = True

    wound_penalty: Shift = -1
    damage_must_exceed: bool = True
    modifiers_on_damage: bool = False
    levels_per_rank: Positive = 4
    no_ammo_penalty: Shift = -2
    double_ammo_bonus: Shift = 2
    defence_ammo: Count = 1
    helpers_spend_ammo: bool = False
    chems_bonus: Shift = 1
    addicts_pay_part: bool = False
    spend_gains: bool = False
    substitution: Positive = 2
    any_may_be_trophies: bool = True
    first_attacker_loots: bool = True
    bad_manners_add_up: bool = False


class House(Table):
    """What the book has no chapter on. The effects of actions are in the rule data."""

    critical_loses_specialist: bool = True
    help_difficulty: Shift = 4
    help_limit: Count = 4
    hire_cost: Count = 2
    bennies_per_turn: Count = 1
    antirad_cost: Count = 1
    soak_difficulty: Shift = 4
    wound_limit: Count = 3  # one more costs a level
    levels_lost_limit: Count = 1  # in one turn
    loot_percent: Annotated[int, Field(ge=0, le=100)] = 50
    site_wounds: Positive = 3
    npc_range: Annotated[int, Field(ge=0, le=30)] = 3
    npc_chance: Chance = 2
    npc_skill: _Die = 6
    npc_damage: _Die = 6
    attribute_points: Count = 5
    skill_points: Count = 15
    skill_step_cost: Count = 1
    skill_step_cost_above: Count = 2  # above its attribute

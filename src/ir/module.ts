import { NONE } from "../base/lists.js";
import { NO_POSITION, type Position } from "../base/position.js";
import type { Stage } from "../base/stage.js";
import { type ExecutionMode, FunctionControl, Op } from "../grammar/enums.generated.js";
import { Constants } from "./constants.js";
import type { ModuleDebugInfo } from "./debug.js";
import { type InstructionTemplate, operandKey, type Requirements } from "./inline.js";
import { type Block, type Decorated, Inst, NO_ARGS, type Opcode } from "./instruction.js";
import { IrType, Types } from "./types.js";

// Had the engine seen only numbers in `value`, it would give every instruction a boxed double of its own.
new Inst(Op.Constant, new IrType(Op.TypeInt, 0), NO_ARGS, 0).value = 0n;

export class IrFunction {
  /** Op.FunctionParameter values. */
  params: Inst[] = [];
  /** Its Op.Variable values, which are in no block. A variable's one argument, if any, initialises it. */
  variables: Inst[] = [];
  control: FunctionControl = FunctionControl.None;
  /** A library function that other modules link to. */
  exported = false;
  /** Those that inline SPIR-V gives it. */
  decorations: readonly Decorated[] = NONE;
  pos: Position = NO_POSITION;
  /** Belongs to the SPIR-V writer, which keeps the function's number in the output here. */
  outputId = 0;

  /** `type` is a function type. */
  constructor(
    readonly name: string,
    public type: IrType,
    public id: number,
    public body: Block,
  ) {}
}

export interface IrMode {
  readonly mode: ExecutionMode;
  /** Literals, or constants for the modes that take ids. */
  readonly operands: readonly (number | Inst)[];
}

export interface IrEntryPoint {
  readonly name: string;
  readonly stage: Stage;
  func: IrFunction;
  modes: IrMode[];
  /** The Input and Output variables to list even if unused. The writer adds those that are used. */
  variables: Inst[];
}

/**
 * The writer works out the capabilities and extensions from what is used, and adds those of `requirements`.
 * A Private variable without an initialiser starts at zero; legalization makes that explicit.
 */
export class Module {
  /** Id 1 is the import of GLSL.std.450. */
  nextId = 2;
  /** False until the optimizer has taken it over. */
  isLegalized = false;
  /** Types, constants and global variables in order of creation. */
  readonly declarations: (IrType | Inst)[] = [];
  /** Those that are variables. */
  readonly globals: Inst[] = [];
  /** The global variables and specialization constants to write even if unused. */
  kept: Inst[] = [];
  functions: IrFunction[] = [];
  entryPoints: IrEntryPoint[] = [];
  debug: ModuleDebugInfo | null = null;
  /** Those that the source asks for on its declarations. */
  readonly requirements: Requirements = { capabilities: [], extensions: [] };
  /** Of the inline instructions. */
  readonly templates: InstructionTemplate[] = [];
  private templateNumbers: Map<string, number> | null = null;
  readonly types: Types = new Types(this);
  readonly constants: Constants = new Constants(this);

  newId(): number {
    return this.nextId++;
  }

  /** The place of the template in `templates`. Equal ones share a place, so that their values can be numbered. */
  addTemplate(template: InstructionTemplate): number {
    const { set, opcode, operands, capabilities, extensions } = template;
    const key = JSON.stringify([set, opcode, operandKey(operands), capabilities, extensions]);
    this.templateNumbers ??= new Map();
    const number = this.templateNumbers.get(key) ?? this.templates.push(template) - 1;
    this.templateNumbers.set(key, number);
    return number;
  }

  /** A specialization constant that the driver computes from others. */
  specialized(op: Op, type: IrType, args: Inst[]): Inst {
    const inst = this.declare(Op.SpecConstantOp, type, args);
    inst.literals = [op];
    return inst;
  }

  /** Adds a global variable, constant or string. */
  declare(op: Opcode, type: IrType, args: Inst[]): Inst {
    const inst = new Inst(op, type, args, this.newId());
    this.declarations.push(inst);
    if (op === Op.Variable) this.globals.push(inst);
    return inst;
  }
}

using Microsoft.EntityFrameworkCore;
class C : DbContext { public DbSet<Doc> Docs {get;set;} }
public class Doc : IValidatableObject { public enum DocState { A, B, C, D }
 public int Id {get;set;} public DateTime From {get;set;} public DateTime? To {get;set;} public DocState State {get;set;}
 public static bool CanTransition(DocState from, DocState to) => (from, to) switch { (DocState.A, DocState.B) => true, (DocState.B, DocState.C) => true, _ => false };
 public void Fire(string ev) { switch (State) { case DocState.C when ev == "x": State = DocState.D; break; case DocState.A: case DocState.B: break; default: throw new Exception(); } }
 public IEnumerable<ValidationResult> Validate(ValidationContext c) { if (To < From) yield return new ValidationResult("order", new[] { nameof(To) }); }
}

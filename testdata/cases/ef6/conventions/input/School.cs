using System;
using System.Collections.Generic;
using System.Data.Entity;

namespace School
{
    public class SchoolContext : DbContext
    {
        public SchoolContext() : base("name=School") { }
        public DbSet<Person> Everyone { get; set; }
        public IDbSet<Course> Courses { get; set; }
    }

    public class Person
    {
        public int PersonId { get; set; }
        public string Name { get; set; }
        public DateTime? BornOn { get; set; }
        public Address Address { get; set; }
        public uint Skipped { get; set; }
        public virtual ICollection<Course> Courses { get; set; }
    }

    public class Teacher : Person { public decimal Salary { get; set; } }
    public class Address { public string City { get; set; } public int Zip { get; set; } }
    public class Category { public string Id { get; set; } }
    public class CourseStatus { public Guid Id { get; set; } }

    public class Course
    {
        public int Id { get; set; }
        public virtual Category Category { get; set; }
        public Guid CourseStatusId { get; set; }
        public virtual CourseStatus Status { get; set; }
        public virtual ICollection<Person> Pupils { get; set; }
    }
}

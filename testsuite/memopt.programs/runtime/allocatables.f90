! gfortran's arrays come from malloc, and its array constructors grow with realloc.
! flags: -Wno-uninitialized -Wno-maybe-uninitialized
module lists
  implicit none
  type list
    integer, allocatable :: items(:)
  end type
  integer, allocatable :: saved(:)
contains
  ! A clone of this has "realloc (0, n)", which GCC folds as it copies the body.
  function joined(a, b) result(r)
    type(list), intent(in) :: a, b
    type(list) :: r
    r%items = [a%items, b%items(size(b%items):1:-1)]
  end function

  integer function scratch(n)
    integer, intent(in) :: n
    integer, allocatable :: squares(:)
    integer :: i
    allocate(squares(n)) ! remark: goes in the frame's region
    do i = 1, n
      squares(i) = i * i
    end do
    scratch = squares(n / 2 + 1) + sum(squares)
  end function

  subroutine save_ones(n)
    integer, intent(in) :: n
    integer, allocatable :: ones(:)
    allocate(ones(n)) ! never: region
    ones = 1
    call move_alloc(ones, saved)
  end subroutine

  integer function twelvefold(n)
    integer, intent(in) :: n
    type(list) :: x, y
    integer :: i
    x = list([(i, i = 1, n)])
    y = joined(joined(x, x), x)
    x = joined(y, y)
    y = joined(x, x)
    twelvefold = sum(y%items)
  end function
end module

program main
  use lists
  implicit none
  integer :: n
  do n = 1, 400
    call save_ones(n)
    if (scratch(n) /= (n / 2 + 1)**2 + n * (n + 1) * (2 * n + 1) / 6) stop 1
    if (twelvefold(n) /= 6 * n * (n + 1)) stop 2
    if (sum(saved) /= n) stop 3
  end do
end program
